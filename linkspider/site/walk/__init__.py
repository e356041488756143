"""The walk, and the rules that decide which URLs it asks for."""
