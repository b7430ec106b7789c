#!/usr/bin/env python3
"""Opens the browser playground from disk in headless Chromium, and plays each scene by touch and by key."""

import argparse
import base64
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from chromium import Chromium

SCENES = ("lanes", "bricks", "bird", "racer")
PATIENCE_SECONDS = 60


def wait_until(claim: str, holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not holds():
        if time.monotonic() > deadline:
            sys.exit(f"failed: {claim}")
        time.sleep(0.02)


def game_seconds(browser: Chromium) -> float:
    seconds = browser.evaluate("Module._playground_game_seconds()")
    return seconds if isinstance(seconds, (int, float)) else 0


def wait_for_play(browser: Chromium, claim: str, seconds: float) -> None:
    goal = game_seconds(browser) + seconds
    wait_until(claim, lambda: game_seconds(browser) >= goal)


def stands_still(browser: Chromium) -> bool:
    before = game_seconds(browser)
    time.sleep(0.3)
    return game_seconds(browser) == before


def tap(browser: Chromium, x: float, y: float) -> None:
    browser.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
    browser.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])


def press(browser: Chromium, key: str) -> None:
    for edge in ("keyDown", "keyUp"):
        browser.call("Input.dispatchKeyEvent", type=edge, key=key)


def check_scene(browser: Chromium, place: int, screenshots: Path | None) -> None:
    name = SCENES[place]
    played = game_seconds(browser)
    tap(browser, 80 + 158 * place, 24)
    wait_until(f"a tap opens {name}", lambda: game_seconds(browser) < played)
    wait_for_play(browser, f"{name} advances", 2.2)
    if screenshots:
        (screenshots / f"{name}.png").write_bytes(base64.b64decode(browser.call("Page.captureScreenshot")["data"]))
    tap(browser, 900, 300)
    press(browser, "p")
    wait_until(f"{name} pauses", lambda: stands_still(browser))
    press(browser, "p")
    wait_for_play(browser, f"{name} resumes", 0.2)
    print(f"{name}: ok")


def check_hidden_tab(browser: Chromium) -> None:
    browser.call("Target.createTarget", url="about:blank")
    wait_until("another tab hides the page", lambda: browser.evaluate("document.hidden"))
    wait_until("a hidden game stands still", lambda: stands_still(browser))
    browser.call("Page.bringToFront")
    wait_for_play(browser, "the game goes on after being hidden", 0.2)
    print("hidden tab: ok")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", type=Path, help="playground.html")
    parser.add_argument("--screenshots", type=Path, metavar="FOLDER", help="save a picture of each scene")
    args = parser.parse_args()
    if not args.page.is_file():
        parser.error(f"no such file: {args.page}")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        browser = Chromium(Path(profile))
        try:
            browser.call("Emulation.setDeviceMetricsOverride", width=1280, height=720, deviceScaleFactor=1, mobile=False)
            browser.call("Page.navigate", url=args.page.resolve().as_uri())
            wait_until("the page loads", lambda: browser.evaluate("Module.calledRun"))
            wait_for_play(browser, "the game starts", 2)
            for place in range(len(SCENES)):
                check_scene(browser, place, args.screenshots)
            check_hidden_tab(browser)
        finally:
            browser.close()
            print(*browser.problems, sep="\n", file=sys.stderr)
    if browser.problems:
        sys.exit("failed: the console is not clean")


if __name__ == "__main__":
    main()
