class StartError(Exception):
    """Why a process cannot start, as one sentence for its operator."""
