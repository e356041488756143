"""Logging in, and making sure that the login holds. The credentials middleware puts these parts together."""

from linkspider.errors import LinkspiderError


class LoginError(LinkspiderError):
    """The login failed, or was lost."""
