"""The release workflow's step that links the README to the page, on a repository in a folder."""

import os
import re
import shutil
import subprocess

import yaml

from tests.support.paths import PROJECT

ADDRESS = "https://example.org/dixit-scorekeeper/"


def test_a_release_points_the_readme_at_the_page_and_the_next_leaves_it(tmp_path):
    jobs = yaml.safe_load((PROJECT / ".github/workflows/release.yml").read_text())["jobs"]
    [step] = (each for each in jobs["link"]["steps"] if "run" in each)
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "ADDRESS": ADDRESS}
    assert step["env"].keys() == {"ADDRESS"}

    def shell(script, folder="clone"):
        command = ("bash", "-ec", script)
        return subprocess.check_output(command, cwd=tmp_path / folder, env=environment, text=True)

    shell("git init -q --bare origin && git clone -q origin clone", ".")
    shutil.copy(PROJECT / "README.md", tmp_path / "clone")
    shell("git add . && git -c user.name=a -c user.email=a@example.org commit -qm a && git push -q")
    for _release in range(2):
        shell(step["run"])
    readme = shell("git show HEAD:README.md", "origin")
    label = re.search(r"\[Open the page\]\[(\w+)\]", readme)[1]
    assert re.findall(rf"(?m)^\[{label}\]: (.*)", readme) == [ADDRESS]
    assert shell("git rev-list --count HEAD", "origin") == "2\n"
