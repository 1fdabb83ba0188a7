"""A real browser, for the pages that groundplan writes."""

import shutil
from contextlib import contextmanager

import pytest

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def launched():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        yield browser
        browser.close()


@contextmanager
def opened_in(browser, path, address=""):
    """The page, which must raise no script error and ask for nothing beyond its own file."""
    page, trouble = browser.new_page(viewport={"width": 1366, "height": 768}), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: request.url == path.as_uri() or trouble.append(request.url))
    page.goto(path.as_uri() + address)
    yield page
    page.close()
    assert trouble == []


@contextmanager
def opened(path):
    with launched() as browser, opened_in(browser, path) as page:
        yield page
