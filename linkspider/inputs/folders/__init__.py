"""Folders and repositories, served as their hosts would serve them."""
