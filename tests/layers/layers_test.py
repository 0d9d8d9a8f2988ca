"""The build enforces the layers of docs/architecture.md."""

import pathlib
import re
import subprocess
import tempfile
import unittest

from programs import SOURCE


def may_include(file, header):
    """Whether the build's check lets such a file through."""
    with tempfile.TemporaryDirectory() as root:
        path = pathlib.Path(root, file)
        path.parent.mkdir(parents=True)
        path.write_text(f'#include "{header}"\n')
        check = ["cmake", f"-DROOT={root}", "-P", SOURCE / "cmake/CheckIncludes.cmake"]
        return subprocess.run(check, capture_output=True, check=False).returncode == 0


class Layers(unittest.TestCase):
    def test_a_header_is_seen_from_above_and_not_from_below(self):
        for header, above, below in (
            ("query/search/any.hpp", "query/solver", "builder"),
            ("builder/any.hpp", "query/tables", "schema/file"),
            ("slidedb/solver.hpp", "query/coach", "query/tables"),
            ("slidedb/board.hpp", "schema/index", "base"),
            ("apps/cli/any.hpp", "apps/server", "query/request"),
        ):
            self.assertTrue(may_include(f"{above}/any.cpp", header), (above, header))
            self.assertFalse(may_include(f"{below}/any.cpp", header), (below, header))

    def test_a_front_end_sees_only_the_request_layer_and_the_public_headers(self):
        for folder in ("apps/cli", "apps/c", "apps/python/core"):
            for header in ("query/request/any.hpp", "slidedb/solver.hpp", "base/any.hpp"):
                self.assertTrue(may_include(f"{folder}/any.cpp", header), (folder, header))
            for header in ("query/coach/any.hpp", "base/posix/any.hpp", "apps/server/any.hpp"):
                self.assertFalse(may_include(f"{folder}/any.cpp", header), (folder, header))

    def test_only_the_front_ends_name_a_flag(self):
        def flags(folder):
            return [
                f"{file.relative_to(SOURCE)}: {flag}"
                for file in (SOURCE / folder).rglob("*.?pp")
                for flag in re.findall(r'"[^"\n]*?(--[a-z][a-z-]+)', file.read_text())
            ]

        self.assertNotEqual(flags("apps"), [])
        named = [
            flag for folder in ("base", "schema", "builder", "query") for flag in flags(folder)
        ]
        public = [f"query/solver/solver.cpp: {flag}" for flag in ("--goal", "--metric")]
        self.assertEqual(named, public, "build_command() is public")

    def test_only_base_includes_the_systems_headers(self):
        def including(folder):
            system = re.compile(
                r"#include <(sys/\w+|unistd|fcntl|poll|pthread|dlfcn|netdb|windows)\.h>"
            )
            files = (SOURCE / folder).rglob("*.?pp")
            return {
                str(file.parent.relative_to(SOURCE))
                for file in files
                if system.search(file.read_text())
            }

        found = [including(folder) for folder in ("base", "schema", "builder", "query", "apps")]
        self.assertEqual(set().union(*found), {"base/posix", "base/windows"})

    def test_a_public_header_includes_no_private_one_above_it(self):
        self.assertFalse(may_include("include/slidedb/board.hpp", "query/solver/any.hpp"))


if __name__ == "__main__":
    unittest.main()
