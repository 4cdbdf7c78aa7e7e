#!/usr/bin/env python3
"""Make every kind of page, open each in headless Chromium, and check its layout on a laptop and a phone.

usage: scripts/check-pages.py SUDORATE [FOLDER]

With FOLDER, the pages and a screenshot of each are kept there. The browser is $CHROMIUM, or chromium on the PATH.
"""

import html
import itertools
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

FIXTURE = Path(__file__).resolve().parent.parent / "tests/data/se-ratings.tsv"
# A laptop's and a phone's.
WIDTHS = (1100, 390)
NAME = "<b id=injected>&amp;"
# The pages allow no script, so the checks run in a page of our own that frames them.
INSPECTOR = """<!doctype html><meta charset="utf-8"><pre id="faults"></pre>
<script>
function inspect(frame) {
  const page = frame.contentDocument, faults = [];
  const all = (selector) => [...page.querySelectorAll(selector)].filter((part) => part.checkVisibility());
  if (page.querySelector(".section") && page.body.offsetHeight > 3000) faults.push("it opens too long");
  for (const section of page.querySelectorAll(".section")) section.open = true;
  if (page.getElementById("injected")) faults.push("a user's name became markup");
  if (!page.body.innerText.includes(NAME)) faults.push("a user's name is not shown as typed");
  if (frame.contentWindow.performance.getEntriesByType("resource").length) faults.push("it loads other files");
  if (page.documentElement.scrollWidth > frame.clientWidth) faults.push("it is wider than the window");
  const span = (part) => part.getBoundingClientRect();
  for (const label of all(".heat th[scope=col] + th span")) {
    const gap = span(label).left - span(label.parentNode.previousElementSibling.firstChild).right;
    if (gap < 2) faults.push(`the heading "${label.textContent}" touches its neighbour`);
  }
  if (!all("svg").length) faults.push("it has no picture");
  for (const picture of all("svg")) {
    const box = picture.getBoundingClientRect();
    if (box.width < 300 || box.height < 100) faults.push("a picture has collapsed");
    for (const label of picture.querySelectorAll("text")) {
      const at = label.getBoundingClientRect();
      const beyond = Math.max(box.left - at.left, at.right - box.right, box.top - at.top, at.bottom - box.bottom);
      if (at.width > 0 && beyond > 2) faults.push(`the label "${label.textContent.trim()}" is cut off`);
    }
  }
  document.getElementById("faults").textContent = JSON.stringify(faults);
}
</script>
<iframe src="PAGE" width="WIDTH" height="800" onload="inspect(this)"></iframe>"""


def make_pages(sudorate: str, folder: Path) -> list[str]:
    rated = [line.split("\t") for line in FIXTURE.read_text().splitlines()[1:]]
    puzzles = [puzzle for puzzle, er, *_ in rated if float(er) < 8.5]
    (folder / f"{NAME}.txt").write_text("\n".join(puzzles[::4]) + "\n")
    (folder / "ladder.toml").write_text(f'format = 1\nname = "{NAME}"\ntechniques = ["basics", "als", "chains"]\n')
    solve = shlex.join([sudorate, "solve", "{input}"])
    for call in (
        ["coverage", f"{NAME}.txt", "--sample", "30", "-o", "coverage"],
        ["profile", f"{NAME}.txt", "--scaling", "--rounds", "2", "-j", "2", "-o", "profile"],
        ["profile", f"{NAME}.txt", "--scale", "solver", "--external", f"<i>&amp;={solve}", "-o", "benchmark"],
        ["rate", f"{NAME}.txt", "--scale", "se,ladder,depth", "-o", f"{NAME}.csv"],
        ["stats", f"{NAME}.csv", "-o", "stats.html"],
        ["stats", f"{NAME}.csv", "--by", "level", "-o", "stats-by.html"],
        ["explain", puzzles[-20], "--ladder", "ladder.toml", "-o", "explain.html"],
    ):
        subprocess.run([sudorate, *call], cwd=folder, check=True, capture_output=True)
    reports = [f"{name}/report.html" for name in ("coverage", "profile", "benchmark")]
    return [*reports, "stats.html", "stats-by.html", "explain.html"]


def browse(page: Path, *flags: str) -> str:
    """The browser can reach no host."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        call = [os.environ.get("CHROMIUM", "chromium"), "--headless", "--disable-gpu", "--disable-quic"]
        call += ["--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
        call += ["--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={profile}", *flags, page.as_uri()]
        # Chromium refuses to start as root with its sandbox on.
        call += ["--no-sandbox"] if os.geteuid() == 0 else []
        return subprocess.run(call, check=True, capture_output=True, text=True, timeout=300).stdout


def faults_of(folder: Path, page: str, width: int) -> list[str]:
    inspector = folder / "inspector.html"
    inspector.write_text(INSPECTOR.replace("NAME", json.dumps(NAME)).replace("PAGE", page).replace("WIDTH", str(width)))
    found = re.search(
        r'<pre id="faults">(.+?)</pre>', browse(inspector, "--allow-file-access-from-files", "--dump-dom")
    )
    return list(json.loads(html.unescape(found[1]))) if found else ["the browser did not finish the checks"]


def main() -> int:
    sudorate = shutil.which(sys.argv[1]) if len(sys.argv) in (2, 3) else None
    if not sudorate:
        sys.exit(__doc__)
    kept = Path(sys.argv[2]).resolve() if sys.argv[2:] else None
    is_sound = True
    with tempfile.TemporaryDirectory() as scratch:
        folder = kept or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for page, width in itertools.product(make_pages(os.path.abspath(sudorate), folder), WIDTHS):
            faults = faults_of(folder, page, width)
            print(f"{page} at {width}: {'; '.join(faults) or 'ok'}")
            is_sound &= not faults
            if kept and width == WIDTHS[0]:
                picture = (folder / page).with_suffix(".png")
                browse(folder / page, "--hide-scrollbars", "--window-size=1100,3000", f"--screenshot={picture}")
    return 0 if is_sound else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except subprocess.CalledProcessError as error:
        sys.exit(f"check-pages: {error}\n{error.stderr}")
    except (OSError, subprocess.TimeoutExpired) as error:
        sys.exit(f"check-pages: {error}")
