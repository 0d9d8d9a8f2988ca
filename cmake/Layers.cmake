# The folders of the library from the bottom up, each with its share of include/slidedb/. A folder
# may include only its own headers and those of the folders before it: see CheckIncludes.cmake.
set(SLIDEDB_LAYERS
  "base error progress"
  "base/posix"
  "base/windows"
  "schema/puzzle answer board info names puzzle variant"
  "schema/index"
  "schema/table"
  "schema/variant"
  "schema/file"
  "builder/chunks"
  "builder/engine"
  "builder/variant"
  "builder/output"
  "builder/chunks/paged cluster"
  "builder build"
  "query/text"
  "query/text/input parse"
  "query/text/output"
  "query/tables database"
  "query/heuristics"
  "query/search"
  "query/quick quick"
  "query/variant"
  "query/solver solver"
  "query/coach coach totals"
  "query/sample sample"
  "query/analysis analysis audit estimate"
  "query/verify verify"
  "query/report"
  "query/request"
  "query/request/commands")

# The sources of a unit are compiled as one, so that they share the standard library's templates.
# Each has a name, how hot its code is (see Settings.cmake), and its folders.
set(SLIDEDB_UNITS
  "tables HOT schema/index schema/table builder/chunks builder/engine query/verify"
  "variant_tables HOT schema/variant builder/variant"
  "search HOT query/heuristics query/search query/quick"
  "variant_search HOT query/variant"
  "text WARM schema/puzzle query/text query/text/input query/text/output"
  "files WARM schema/file builder/output query/tables query/solver"
  "answers WARM query/coach query/sample query/analysis query/request"
  "system COLD base base/${SLIDEDB_SYSTEM}"
  "commands COLD builder/chunks/paged builder query/report query/request/commands")
