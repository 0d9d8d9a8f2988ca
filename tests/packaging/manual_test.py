"""The generated manual pages and completions, in the programs that read them."""

import re
import shlex
import unittest

from programs import BUILD, ProgramTest

SHARE = BUILD / "share"

BASH = """
source "$1/bash-completion/completions/$2"
shift
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
"_$1" "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
echo "${COMPREPLY[@]}"
"""
# zsh completes only on a terminal. The line is completed there, then run with `print` before it.
ZSH = """
zmodload zsh/zpty
zpty shell zsh -f
zpty -w shell "fpath+=(${(q)1}/zsh/site-functions); autoload compinit; compinit -uD; bindkey -e"
zpty -w shell "$2"$'\\t\\C-a''print completed$((1)) '
zpty -r shell output '*completed1*'$'\\n'
print -r -- ${output##*completed1}
"""


class Manual(ProgramTest):
    def test_the_pages_are_sound_and_have_every_option_of_the_help(self):
        for program, command in (("slidedb", "solve"), ("slidedb", "audit"), ("slidedb-build", None)):
            page = self.run_program("man", "--warnings", "-l", SHARE / f"man/man1/{program}.1",
                                    env={"MANWIDTH": "1000"})
            self.assertEqual(page.stderr, "")
            done = self.run_program(BUILD / "bin" / program, *filter(None, [command, "--help"]))
            options = set(re.findall(r"--[a-z-]+", done.stdout))
            self.assertIn("--goal", options)
            self.assertEqual(options - set(re.findall(r"--[a-z-]+", page.stdout)), set())

    def test_each_shell_completes_commands_options_and_values(self):
        for line, word in (("slidedb sol", "solve"), ("slidedb serve --po", "--port"),
                           ("slidedb solve --goal sn", "snail"),
                           ("slidedb-build 3x4 --storage pac", "packed")):
            program = line.split()[0]
            fish = shlex.quote(str(SHARE / f"fish/vendor_completions.d/{program}.fish"))
            with self.subTest(line=line):
                done = self.run_program("bash", "-c", BASH, "bash", SHARE, *line.split())
                self.assertEqual(done.stdout.split(), [word])
                done = self.run_program("zsh", "-fc", ZSH, "zsh", SHARE, line)
                self.assertEqual(done.stdout.split()[-1], word)
                done = self.run_program("fish", "--no-config", "-c",
                                        f"source {fish}; complete -C '{line}'")
                self.assertEqual(done.stdout.split()[0], word)


if __name__ == "__main__":
    unittest.main()
