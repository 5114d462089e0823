"""A real headless Chromium. Every page is held to no console error and no request to anywhere else."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import fireteam
from fireteam.viewer.gif import find_browser

LAPTOP = {"width": 1366, "height": 700}


@pytest.fixture(scope="module")
def browser():
    try:
        path = find_browser()
    except fireteam.InputError:
        if os.environ.get("FIRETEAM_SKIP_NOTHING"):
            raise
        pytest.skip("needs Chromium, Chrome or Edge")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    context = browser.new_context(viewport=LAPTOP, reduced_motion="reduce")
    faults, allowed = [], []
    context.on("console", lambda message: message.type == "error" and faults.append(message.text))
    context.on("weberror", lambda error: faults.append(error.error.stack))
    context.on(
        "request", lambda request: request.url.startswith(tuple(allowed)) or faults.append(request.url)
    )

    def open_page(address, frame=None, ready="body[data-ready]"):
        allowed.append(address.as_uri() if isinstance(address, Path) else address)
        page = context.new_page()
        page.goto(allowed[-1])
        (page.frame_locator(frame) if frame else page).locator(ready).wait_for()
        return page

    yield open_page
    context.close()
    assert faults == []
