def files_in(folder):
    """Each file's bytes, by its path within the folder."""
    paths = (path for path in folder.rglob("*") if path.is_file() and not path.name.endswith(".lock"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def naming(text, folder):
    """The files that have this text in them."""
    return [name for name, data in files_in(folder).items() if str(text).encode() in data]


def without_later_keys(value):
    """JSON with each scenario in it put back to format 1, less some of the keys that came later."""
    if isinstance(value, list):
        return list(map(without_later_keys, value))
    if not isinstance(value, dict):
        return value
    later = (
        "opponent",
        "defender",
        "cover",
        "gaps",
        "markers",
        "routes",
        "meaning",
        "square_tiles",
        "ldtk_level",
        "storey",
        "up",
        "fuse",
    )
    kept = {key: without_later_keys(each) for key, each in value.items() if key not in later}
    return kept | {"format": 1} if "sides" in kept else kept
