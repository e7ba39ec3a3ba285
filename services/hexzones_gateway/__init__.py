"""Other game servers' protocols, translated onto the WAMP API. It holds no rules."""
