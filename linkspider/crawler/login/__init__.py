"""Logging in, and making sure that the login holds. The credentials middleware puts these parts together."""
