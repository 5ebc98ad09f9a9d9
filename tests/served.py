"""Serve a page on a free loopback port, and open it with an HTTP client or a real browser."""

import os
import shutil
import threading
from contextlib import contextmanager

import httpx
import pytest

from lessonlab.views.web.server import Server

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
FLAGS = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"
PHONE = {"width": 375, "height": 700}


@contextmanager
def serving(app):
    """Yields a client of the server."""
    with Server(app) as server:
        thread = threading.Thread(target=server.run)
        thread.start()
        try:
            with httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False, verify=False) as client:
                client.timeout = 120
                yield client
        finally:
            server.stop()
            thread.join()


@contextmanager
def browser():
    """Yields a browser context, and fails afterwards if a script broke or the security policy blocked something."""
    if not (program := next(filter(None, map(shutil.which, BROWSERS)), None)):
        pytest.skip("no Chromium or Chrome on PATH")
    from playwright.sync_api import sync_playwright

    root, faults = hasattr(os, "geteuid") and os.geteuid() == 0, []
    with sync_playwright() as playwright:
        flags = [*FLAGS.split(), "--disable-sync"]
        context = playwright.chromium.launch(executable_path=program, args=flags, chromium_sandbox=not root)
        context = context.new_context()
        context.set_default_timeout(120_000)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        yield context
    assert not faults


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
