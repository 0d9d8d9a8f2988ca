"""What an installation brings besides the functions. These need one, not a build folder."""

import ast
import importlib.metadata
import json
import subprocess
import sysconfig
import urllib.request
from pathlib import Path

import slidedb

SCRIPTS = Path(sysconfig.get_path("scripts"))
PACKAGE = Path(slidedb.__file__).parent


def output(program, *words):
    return subprocess.check_output([SCRIPTS / program, *words], text=True)


def test_both_programs_run_and_share_their_files_with_python():
    assert "LURRD" in output("slidedb", "solve", "412/503", "--method", "lookup")
    output("slidedb-build", "2x4")
    output("slidedb", "build", "4x2")
    assert slidedb.distance("12/34/56/07", method="lookup") == 1
    assert slidedb.distance("1234/5607", method="lookup") == 1


def test_the_versions_agree():
    assert importlib.metadata.version("slidedb") == slidedb.__version__
    assert slidedb.__version__ in output("slidedb", "--version")
    source = Path(__file__).parents[2]
    assert f"\n## {slidedb.__version__}\n" in (source / "CHANGELOG.md").read_text("utf-8")
    assert f"\nversion: {slidedb.__version__}\n" in (source / "CITATION.cff").read_text("utf-8")


def test_a_closed_pipe_ends_the_program_quietly():
    command = ["sh", "-c", '"$0" export | head -n 1', SCRIPTS / "slidedb"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert (len(done.stdout.splitlines()), done.stderr) == (1, "")


def test_the_server_starts():
    command = [SCRIPTS / "slidedb", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[2]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(f"{address}api/solve?board=412/503") as reply:
                assert json.load(reply)["moves"] == "LURRD"
        finally:
            server.terminate()


def test_the_stub_declares_what_the_compiled_module_has():
    assert (PACKAGE / "py.typed").exists()
    stub = ast.parse((PACKAGE / "_core.pyi").read_text())
    declared = {node.name for node in stub.body if isinstance(node, ast.FunctionDef)}
    kind = type(slidedb._core.solve)
    assert declared == {name for name, value in vars(slidedb._core).items() if type(value) is kind}


def test_importing_needs_no_pandas(python):
    assert python("import slidedb, sys; print('pandas' in sys.modules)").stdout == "False\n"
