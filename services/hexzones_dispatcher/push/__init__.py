"""Web Push: tells users who are away what waits for them, if they have asked for that."""
