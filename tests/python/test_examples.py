"""The manual's page and the example notebook."""
import re
import shutil

import nbclient
import nbformat


def test_the_manuals_examples_run(root):
    shutil.copytree(root / "configs", "configs")
    shutil.copytree(root / "results/published", "results/published")
    pages = [page for page in [root / "README.md", *root.glob("docs/**/*.md")]
             if "import gamesweep" in page.read_text()]
    assert root / "docs/python.md" in pages
    for page in pages:
        blocks = re.findall(r"^```python\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)
        assert blocks
        exec(compile("\n".join(blocks), str(page), "exec"), {})


def test_the_notebook_runs_and_shows_figures(root, tmp_path, monkeypatch):
    for variable in ("IPYTHONDIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(variable, str(tmp_path / "jupyter"))
    notebook = nbformat.read(root / "python/conjecture.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=300).execute()
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("<svg" in data.get("text/html", "") for data in shown) >= 2
    assert any("image/png" in data for data in shown)
