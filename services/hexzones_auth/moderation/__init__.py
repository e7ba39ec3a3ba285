"""Reports, and all that admins do. `procedures.py` maps the URIs to their handlers."""
