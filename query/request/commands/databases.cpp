// build, verify and list: the commands about database files.
#include "query/request/commands/databases.hpp"

#include <fmt/format.h>

#include "base/environment.hpp"
#include "base/machine.hpp"
#include "base/units.hpp"
#include "query/request/records.hpp"
#include "schema/puzzle/boards.hpp"
#include "schema/variant/variant_space.hpp"
#include "slidedb/parse.hpp"
#include "slidedb/verify.hpp"

namespace slidedb {
namespace {

// Writes a header, and one record that `fill` adds to.
template <class Fill>
void write_record(const Invocation& run, std::vector<std::string> columns, const Fill& fill) {
  const RecordFormat records = run.records(std::move(columns));
  std::string text = records.header();
  Record record(text, records);
  fill(record);
  record.end();
  run.out.write(text);
}

std::string traffic_text(const Traffic& traffic, std::string_view about) {
  std::string text;
  if (traffic.written != 0) {
    text += fmt::format("Work files: {0}{1} read, {0}{2} written\n", about,
                        format_bytes(traffic.read), format_bytes(traffic.written));
  }
  if (traffic.sent != 0)
    text += fmt::format("Between ranks: {}{} sent\n", about, format_bytes(traffic.sent));
  return text;
}

void add_traffic(Record& record, const Traffic& traffic) {
  record.add("bytes_read", traffic.read).add("bytes_written", traffic.written);
  record.add("bytes_sent", traffic.sent);
}

Count states_in(const DatabaseInfo& info) {
  return info.variant ? info.solvable_states() : state_count(info.goal.shape());
}

// Before a variant's search, only a bound is known: walls may leave many with no path.
Count planned_states(const DatabaseInfo& info) {
  return info.variant ? VariantSize(*info.variant).entries : states_in(info);
}

std::string build_text(const BuildReport& report) {
  const DatabaseInfo& info = report.info;
  const Shape shape = info.goal.shape();
  const std::string contents =
      !info.is_complete()
          ? fmt::format("{} pattern databases, {} entries", info.patterns.size(), report.entries)
          : fmt::format("{} states, the farthest {} {}moves away", states_in(info),
                        info.distribution.size() - 1,
                        info.metric == Metric::mtm ? "multi-tile " : "");
  return fmt::format(
      "{}, goal {}: {}\n{}Searched in {:.3f} s; wrote {} of {} storage in {:.3f} s\n{}\n",
      to_string(shape), goal_text(info.puzzle()), contents, traffic_text(report.traffic, ""),
      report.search_seconds, format_bytes(report.bytes), to_string(info.storage),
      report.write_seconds, report.path.string());
}

std::string plan_text(const BuildPlan& plan) {
  const DatabaseInfo& info = plan.info;
  const std::string_view each = plan.ranks > 1 ? " in each rank" : "";
  std::string text =
      fmt::format("{}, {}, {} storage, on {}{} thread{}\nMemory: {}{}\n",
                  to_string(info.goal.shape()), to_string(info.metric), to_string(info.storage),
                  plan.ranks > 1 ? fmt::format("{} ranks of ", plan.ranks) : "", plan.threads,
                  plan.threads > 1 ? "s" : "", format_bytes(plan.memory), each);
  if (info.variant) text += fmt::format("States: up to {}\n", with_commas(planned_states(info)));
  if (plan.on_disk) {
    text +=
        fmt::format("Disk: up to {}{}, or none with {} of memory\n", format_bytes(plan.work_bytes),
                    each, format_bytes(plan.memory_without_disk));
  }
  return text + fmt::format("File: {}\n{}Time: about {}\n", format_bytes(plan.file_bytes),
                            traffic_text(plan.traffic, "about "), format_seconds(plan.seconds));
}

void write_plan(const Invocation& run, const BuildPlan& plan) {
  if (run.format() == Format::text) return run.out.write(plan_text(plan));
  write_record(
      run,
      {"shape", "goal", "metric", "storage", "ranks", "threads", "on_disk", "memory",
       "memory_without_disk", "work_bytes", "bytes", "bytes_read", "bytes_written", "bytes_sent",
       "seconds", "states"},
      [&](Record& record) {
        const DatabaseInfo& info = plan.info;
        record.add("shape", info.goal.shape()).add("goal", info.puzzle());
        record.add("metric", to_string(info.metric)).add("storage", to_string(info.storage));
        record.add("ranks", plan.ranks).add("threads", plan.threads);
        record.add("on_disk", plan.on_disk).add("memory", plan.memory);
        record.add("memory_without_disk", plan.memory_without_disk);
        record.add("work_bytes", plan.work_bytes).add("bytes", plan.file_bytes);
        add_traffic(record, plan.traffic);
        record.add("seconds", plan.seconds).add("states", planned_states(info));
      });
}

std::uint64_t size_of(const Database& database) {
  std::error_code gone;
  const std::uint64_t bytes = file_size(database.path(), gone);
  return gone ? 0 : bytes;
}

std::string listing_text(const std::vector<Database>& databases) {
  constexpr std::string_view kRow = "{:<6} {:<23} {:<12} {:>14} {:>8} {:>9}  {}\n";
  std::string text =
      fmt::format(kRow, "Shape", "Goal", "Storage", "States", "Hardest", "Size", "File");
  for (const Database& database : databases) {
    const DatabaseInfo& info = database.info();
    const Shape shape = info.goal.shape();
    const std::optional<int> hardest = info.max_distance();
    const Count count = states_in(info);
    const bool in_full = shape.fits_word() || info.variant;
    text += fmt::format(
        kRow, to_string(shape), in_full ? goal_text(info.puzzle()) : goal_name(info.goal),
        fmt::format("{}{}", to_string(info.storage), info.metric == Metric::mtm ? " mtm" : ""),
        in_full ? fmt::format("{}", count) : fmt::format("{:.2e}", static_cast<double>(count)),
        hardest ? std::to_string(*hardest) : "-", format_bytes(size_of(database)),
        database.path().string());
  }
  return text;
}

VerifyReport verify_for(const Request& request, const Database& database) {
  return verify(database,
                {request.options.flag("full"), request.limits.threads, request.limits.progress});
}

std::string verify_text(const Request& request, const Database& database) {
  const DatabaseInfo& info = database.info();
  const VerifyReport report = verify_for(request, database);
  const std::string answers =
      report.checked == report.entries
          ? fmt::format("Answers and distribution: ok, all {} proved to be those of a BFS",
                        report.entries)
          : fmt::format("Answers: ok in a random sample of {} of the {}; {} proves them all",
                        report.checked, report.entries, request.marking.spell("full", "true"));
  return fmt::format(
      "{}: {}, goal {}, {}{} storage\nStructure and checksums: ok\n{}\n", database.path().string(),
      to_string(info.goal.shape()), goal_text(info.puzzle()),
      info.metric == Metric::mtm ? "multi-tile moves, " : "", to_string(info.storage), answers);
}

}  // namespace

BuildRequest build_request(const Request& request, Shape shape) {
  const Options& options = request.options;
  BuildRequest wanted{request.puzzle(shape)};
  wanted.output = options.text("output");
  for (const Storage storage : {Storage::rows, Storage::packed, Storage::patterns}) {
    if (options.text("storage") == to_string(storage)) wanted.storage = storage;
  }
  for (const std::string& split : options.texts("patterns"))
    wanted.splits.push_back(parse_split(split, wanted.puzzle.goal));
  wanted.include_unsolvable = options.flag("include_unsolvable");
  wanted.replace = options.flag("force");
  wanted.threads = this_machine(request.limits.threads).threads;
  wanted.progress = request.limits.progress;
  wanted.memory = options.whole("memory");
  wanted.work_folder = options.text("work_dir");
  if (!options.flag("quiet")) wanted.notice = request.solver.options().notice;
  return wanted;
}

void add_build(Record& record, const BuildReport& report) {
  const DatabaseInfo& info = report.info;
  add_kind(record.add("path", report.path.string()), info);
  record.add("states", states_in(info)).add("entries", report.entries);
  record.add("max_distance", info.max_distance()).add("bytes", report.bytes);
  record.add("search_seconds", report.search_seconds).add("write_seconds", report.write_seconds);
  add_traffic(record.add("metric", to_string(info.metric)), report.traffic);
}

void add_listing(Record& record, const Database& database) {
  const DatabaseInfo& info = database.info();
  add_kind(record.add("path", database.path().string()), info);
  record.add("states", states_in(info)).add("max_distance", info.max_distance());
  record.add("bytes", size_of(database)).add("metric", to_string(info.metric));
}

Status run_build_in(const Invocation& run, Cluster* cluster) {
  const Options& options = run.request.options;
  BuildRequest wanted = build_request(run.request, parse_shape(run.operands.front()));
  if (options.flag("plan")) {
    const int processes = cluster != nullptr ? cluster->processes : 1;
    write_plan(run,
               plan_build(wanted, static_cast<int>(options.whole("ranks").value_or(processes))));
    return Status::answered;
  }
  if (options.has("ranks")) {
    throw options.refusal(
        kOnWindows
            ? "{ranks} is for {plan}; slidedb for Windows has no MPI, so build on Linux"
            : "{ranks} is for {plan}; to build with several, run `mpirun -n N slidedb-build-mpi`");
  }
  wanted.cluster = cluster;
  if (cluster != nullptr && cluster->process != 0) {
    // Only process 0 shows progress, but each must be able to stop.
    wanted.progress = [&](const Progress& /*progress*/) { run.request.limits.progress({}); };
    help_build(wanted);
    return Status::answered;
  }
  const BuildReport report = build(wanted);
  if (report.warning) run.out.note(*report.warning);
  if (run.format() != Format::text) {
    write_record(
        run,
        {"path", "shape", "goal", "storage", "states", "entries", "max_distance", "bytes",
         "search_seconds", "write_seconds", "metric", "bytes_read", "bytes_written", "bytes_sent"},
        [&](Record& record) { add_build(record, report); });
  } else if (!options.flag("quiet")) {
    run.out.write(build_text(report));
  }
  return Status::answered;
}

Status run_build(const Invocation& run) { return run_build_in(run, nullptr); }

Status run_verify(const Invocation& run) {
  const std::string& path = run.operands.front();
  if (run.format() == Format::text) {
    run.out.write(verify_text(run.request, Database::open(path)));
    return Status::answered;
  }
  Status status = Status::answered;
  const auto fill = [&](Record& record) {
    std::optional<Metric> metric;
    record.add("path", path);
    try {
      const Database database = Database::open(path);
      metric = database.info().metric;
      add_kind(record, database.info());
      const VerifyReport report = verify_for(run.request, database);
      record.add("ok", true).add("entries", report.entries).add("checked", report.checked);
      record.add("full", report.checked == report.entries);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::bad_file) throw;
      record.add("ok", false).add("error", run.explain(error));
      run.out.note(run.explain(error));
      status = Status::failed;
    }
    if (metric) record.add("metric", to_string(*metric));
  };
  write_record(
      run,
      {"path", "shape", "goal", "storage", "ok", "entries", "checked", "full", "error", "metric"},
      fill);
  return status;
}

Status run_list(const Invocation& run) {
  const Solver& solver = run.request.solver;
  const std::vector<Database> databases = solver.databases();
  if (run.format() != Format::text) {
    const RecordFormat records = run.records(
        {"path", "shape", "goal", "storage", "states", "max_distance", "bytes", "metric"});
    std::string text = records.header();
    for (const Database& database : databases) {
      Record record(text, records);
      add_listing(record, database);
      record.end();
    }
    run.out.write(text);
  } else if (!databases.empty()) {
    run.out.write(listing_text(databases));
  }
  if (databases.empty()) {
    std::string places;
    for (const auto& place : solver.options().search_path) places += place.string() + ", ";
    run.out.note(fmt::format("no databases in {}so make one: slidedb-build 3x3", places));
  }
  return Status::answered;
}

}  // namespace slidedb
