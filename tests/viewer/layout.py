"""Faults of layout that a reader would see."""

WIDTHS = (390, 1366, 1920)

# Each pair of a report's own texts that are printed over each other.
_OVERPRINTS = """() => {
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const lines = [];
    while (walker.nextNode()) {
        const node = walker.currentNode;
        if (!node.data.trim() || node.parentElement.closest(".app, svg, pre")) continue;
        const range = document.createRange();
        range.selectNode(node);
        for (const box of range.getClientRects()) lines.push({ box, text: node.data.trim() });
    }
    const overlap = (one, other, from, to) => Math.min(one[to], other[to]) - Math.max(one[from], other[from]);
    const clash = (one, other) =>
        overlap(one, other, "top", "bottom") > 4 && overlap(one, other, "left", "right") > 1;
    return lines.flatMap((one, at) =>
        lines.slice(at + 1).filter((other) => clash(one.box, other.box))
            .map((other) => [one.text, other.text]));
}"""
# Only the tables that are meant to may scroll sideways.
_TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll(".box:not(:has(.wide))")]
    .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.innerText.slice(0, 40))"""


def assert_readable(page):
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        assert (width, page.evaluate(_OVERPRINTS), page.evaluate(_TOO_WIDE)) == (width, [], [])


def terms(page, selector):
    """A list of names and meanings, as a dictionary."""
    names, meanings = (page.locator(f"{selector} > {tag}").all_inner_texts() for tag in ("dt", "dd"))
    return dict(zip(names, meanings, strict=True))
