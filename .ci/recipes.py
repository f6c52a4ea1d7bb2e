"""Writes our CI recipes into a folder, in the forms that linters and tests can read.

github/    the workflows in docs/ci.md, and action.yml's steps as a workflow, since actionlint reads only workflows
gitlab/    the pipelines in docs/ci.md
scripts/   the shell scripts in the GitLab template
"""

import re
import sys
from pathlib import Path

from ruamel.yaml import YAML

ROOT = Path(__file__).resolve().parent.parent
yaml = YAML()


def write_examples(out: Path) -> None:
    page = (ROOT / "docs/ci.md").read_text()
    for block in re.finditer(r"^```yaml\n(.*?)^```", page, re.DOTALL | re.MULTILINE):
        service = "github" if "jobs" in yaml.load(block[1]) else "gitlab"
        line = page.count("\n", 0, block.start()) + 1
        # actionlint checks the inputs of an action only if it is local.
        text = re.sub(r"uses: OWNER/adjudge@\S+", "uses: ./", block[1])
        (out / service / f"ci.md-line-{line}.yml").write_text(text)


def write_action(out: Path) -> None:
    action = yaml.load(ROOT / "action.yml")
    inputs = {name: {"type": "string"} for name in action["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": action["runs"]["steps"]}
    yaml.dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"action": job}}, out / "github/action-steps.yml")


def write_scripts(out: Path) -> None:
    template = yaml.load(ROOT / "packaging/gitlab.yml")
    for job, key in [("adjudge-build", "script"), (".adjudge", "before_script")]:
        (out / "scripts" / f"{key}.sh").write_text("\n".join(template[job][key]))


def main() -> None:
    out = Path(sys.argv[1])
    for folder in ["github", "gitlab", "scripts"]:
        (out / folder).mkdir(parents=True)
    write_examples(out)
    write_action(out)
    write_scripts(out)


if __name__ == "__main__":
    main()
