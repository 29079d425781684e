"""Take the pictures of this folder, from the invented examples.

uv run python docs/images/take.py
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

HERE = Path(__file__).parent
PAPERHOUSE = Path(sys.executable).with_name("paperhouse")
# Each picture's address, height and theme.
PICTURES = {
    "explore": ("/explore", 860, "light"),
    "board": ("/boards/wordsums:accuracy", 900, "light"),
    "paper": ("/papers/2601.90000", 860, "dark"),
    "overview": ("/", 1020, "light"),
}


def take_pictures(address: str) -> None:
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        for name, (path, height, theme) in PICTURES.items():
            page.set_viewport_size({"width": 1280, "height": height})
            page.emulate_media(color_scheme=theme)
            assert page.goto(address + path).ok, path
            page.locator(".plot:not(.drawn)").last.wait_for(state="detached")
            page.screenshot(path=HERE / f"{name}.png")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        subprocess.run(
            [PAPERHOUSE, "run", HERE.parents[1] / "examples", "--home", home], check=True
        )
        command = [PAPERHOUSE, "serve", "--no-scheduler", "--port", "0", "--home", home]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                take_pictures(server.stdout.readline().split()[-1])
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
