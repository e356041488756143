"""The mail to a site's admin. Only a run that is to send one imports this."""
