"""One family of errors. Each message is a single line that names the cause."""


class LinkspiderError(Exception):
    """The run itself failed, as opposed to having found broken links."""


class OptionError(LinkspiderError):
    """An option, or a file that an option names, cannot be used."""


class StartError(LinkspiderError):
    """No start page could be read."""


class LoginError(LinkspiderError):
    """The login failed, or was lost."""


class OutputError(LinkspiderError):
    """The output folder is busy or cannot be written."""


class StoreError(LinkspiderError):
    """A stored crawl is missing, damaged or from a later release."""


class PluginError(LinkspiderError):
    """A plug-in cannot be loaded."""
