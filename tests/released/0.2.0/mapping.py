# mapping.py
def url(path):
    return f"https://example.com/view?page={path.stem}" if path.suffix == ".md" else None
