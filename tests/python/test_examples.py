"""The manual's Python examples, written as docs/reference/architecture.md says, and the notebook."""
import doctest
import re
import shutil

import nbclient
import nbformat

CODE_AND_OUTPUT = re.compile(r"^```python\n(.*?)^```\n(?:\n```text\n(.*?)^```$)?", re.MULTILINE | re.DOTALL)


def test_the_manuals_examples_print_what_it_shows(root, capsys):
    shutil.copytree(root / "configs", "configs")
    shutil.copytree(root / "results/published", "results/published")
    pages = [page for page in [root / "README.md", *root.glob("docs/**/*.md")]
             if CODE_AND_OUTPUT.search(page.read_text())]
    assert root / "docs/python.md" in pages
    for page in pages:
        variables = {}
        for code, shown in CODE_AND_OUTPUT.findall(page.read_text()):
            exec(compile(code, str(page), "exec"), variables)
            printed = capsys.readouterr().out
            assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), \
                f"{page}\n{code}prints\n{printed}but the page shows\n{shown}"


def test_the_notebook_runs_and_shows_figures(root, tmp_path, monkeypatch):
    for variable in ("IPYTHONDIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(variable, str(tmp_path / "jupyter"))
    notebook = nbformat.read(root / "python/conjecture.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=300).execute()
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("<svg" in data.get("text/html", "") for data in shown) >= 2
    assert any("image/png" in data for data in shown)
