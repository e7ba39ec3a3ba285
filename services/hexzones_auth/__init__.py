"""Accounts, guests, partners' users and credentials, and the tokens that they join with."""
