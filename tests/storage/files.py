def files_in(folder):
    """Each file's bytes, by its path within the folder."""
    paths = (path for path in folder.rglob("*") if path.is_file() and not path.name.endswith(".lock"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def naming(text, folder):
    """The files that have this text in them."""
    return [name for name, data in files_in(folder).items() if str(text).encode() in data]
