"""Tables, and figures in them."""


def table(heading, rows):
    lines = [heading, ["---"] * len(heading), *rows]
    return "".join(f"| {' | '.join(cell.replace('|', '&#124;') for cell in line)} |\n" for line in lines)


def span(middle, ends, sign=""):
    return "{:{sign}.1f} ({:{sign}.1f} to {:{sign}.1f})".format(
        *(100 * each for each in (middle, *ends)), sign=sign
    )
