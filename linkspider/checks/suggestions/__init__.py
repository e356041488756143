"""What a broken link was probably meant to be."""
