// Whole runs in several processes. `Program::finish` returns only when every process that shares
// the program's output has ended, so each test also shows that none outlives the run.

#include <arpa/inet.h>
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <list>
#include <nlohmann/json.hpp>
#include <thread>

#include "support/program.hpp"

namespace skerry::processes_test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::StartsWith;
using Words = std::vector<std::string>;

const std::string ring = testProgramPath("ring");
const std::string env = "/usr/bin/env";
const Words endless{"--until", "infinity"};
const Words impatient{"--silence-limit", "1s"};

Words operator+(Words a, const Words& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

Words napOf(int node, const std::string& length) {
  return {"--set", fmt::format("ring.napper={}", node), "--set", "ring.nap=" + length};
}

// All that rule O4 holds equal.
std::string outcomeOf(const ProgramResult& result) {
  EXPECT_EQ(result.status, 0) << result.err;
  const auto json = nlohmann::json::parse(result.out);
  EXPECT_GT(json.at("events"), 50);
  return json.at("fingerprint").dump() + json.at("statistics").dump();
}

std::string outcomeOf(const Words& arguments = {}) {
  return outcomeOf(runProgram(ring, arguments + Words{"--json"}));
}

// Waits until the node's first action has begun.
pid_t pidOf(Program& program, int node) {
  const std::string text = fmt::format("node {} runs in pid ", node);
  program.awaitError(text);
  return std::stoi(program.errorSoFar().substr(program.errorSoFar().find(text) + text.size()));
}

std::array<pid_t, 3> pidsOf(Program& program) {
  return {pidOf(program, 0), pidOf(program, 1), pidOf(program, 2)};
}

void expectFailure(const ProgramResult& result, const std::string& reason, int status = 1) {
  EXPECT_EQ(result.status, status);
  EXPECT_EQ(result.out, "");
  EXPECT_THAT(result.err, HasSubstr(reason));
  EXPECT_EQ(result.err.find(reason), result.err.rfind(reason)) << result.err;
}

std::string contentOf(const std::filesystem::path& file) {
  return (std::ostringstream{} << std::ifstream{file}.rdbuf()).str();
}

TEST(Processes, GiveTheResultOfOneAndOnlyTheFirstPrintsIt) {
  const Words call{"--set", R"(ring.label="a  \"b" 'c' $d)"};
  const std::string expected = outcomeOf(call);
  EXPECT_EQ(outcomeOf(call + Words{"--processes", "2"}), expected);
  EXPECT_EQ(outcomeOf(call + Words{"--processes", "3", "--threads", "2"}), expected);
}

TEST(Processes, MayOutnumberTheIslands) {
  const Words call{"--set", "ring.size=2"};
  EXPECT_EQ(outcomeOf(call + Words{"--processes", "4"}), outcomeOf(call));
}

TEST(Processes, AllGetAConfigurationThatCameThroughAPipe) {
  const std::string script =
      R"(printf 'seed = 7\nprocesses = 2' | "$0" --config /dev/stdin --json)";
  EXPECT_EQ(outcomeOf(runProgram("/bin/sh", {"-c", script, ring})), outcomeOf({"--seed", "7"}));
}

TEST(Processes, ReportAWrongSettingOnce) {
  expectFailure(runProgram(ring, {"--processes", "3", "--set", "ring.size=many"}), "many", 2);
}

TEST(Processes, SayWhenTheyMayNotOpenEnoughFiles) {
  expectFailure(runProgram("/bin/sh", {"-c", R"(ulimit -n 20; "$0" --processes 24)", ring}),
                "ulimit -n allows 20");
}

TEST(Processes, StopWithPartialResultsOnASignalToAllOrToAWorker) {
  for (const bool toAll : {true, false}) {
    Program program{ring, endless + Words{"--processes", "3"}};
    const auto pids = pidsOf(program);
    for (const pid_t pid : pids) {
      if (toAll || pid == pids[2]) kill(pid, toAll ? SIGINT : SIGTERM);
    }
    const auto result = program.finish();
    EXPECT_EQ(result.status, 128 + (toAll ? SIGINT : SIGTERM)) << result.err;
    EXPECT_THAT(result.out, StartsWith("These results are partial"));
    EXPECT_THAT(result.out, HasSubstr("ring.nodes[2].letters"));
  }
}

TEST(Liveness, AKilledWorkerIsNamedEvenDuringALongAction) {
  Program program{ring, Words{"--processes", "3"} + napOf(0, "1h")};
  const pid_t victim = pidsOf(program)[2];
  kill(victim, SIGKILL);
  expectFailure(program.finish(), fmt::format("ring: process 2 (pid {} on ", victim));
}

TEST(Liveness, AFrozenWorkerIsNamedAndKilled) {
  Program program{ring, Words{"--processes", "3"} + endless + impatient};
  const pid_t victim = pidsOf(program)[1];
  kill(victim, SIGSTOP);
  const auto result = program.finish();
  expectFailure(result, fmt::format("ring: process 1 (pid {} on ", victim));
  EXPECT_THAT(result.err, HasSubstr("silent for 1s"));
}

TEST(Liveness, NoWorkerOutlivesAKilledFirstProcessEvenIfFrozen) {
  Program program{ring, Words{"--processes", "3"} + napOf(1, "1h")};
  kill(pidsOf(program)[2], SIGSTOP);
  program.signal(SIGKILL);
  EXPECT_EQ(program.finish().status, -SIGKILL);
}

TEST(Liveness, ALongActionIsNotSilenceNorIsAPauseOfTheWholeGroup) {
  Program program{ring, Words{"--processes", "3", "--json"} + impatient + napOf(1, "3s")};
  const auto pids = pidsOf(program);
  for (const pid_t pid : pids) kill(pid, SIGSTOP);
  std::this_thread::sleep_for(1500ms);
  for (const pid_t pid : pids) kill(pid, SIGCONT);
  EXPECT_EQ(outcomeOf(program.finish()), outcomeOf());
}

// A TCP socket on the loopback interface.
class Socket {
public:
  Socket() = default;
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;
  ~Socket() { close(descriptor_); }

  // Keeps a free port from others, but lets a server that sets SO_REUSEADDR listen on it.
  std::uint16_t reservePort() {
    const int on = 1;
    socklen_t size = sizeof address_;
    setsockopt(descriptor_, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    EXPECT_EQ(bind(descriptor_, address(), size), 0);
    getsockname(descriptor_, address(), &size);
    return ntohs(address_.sin_port);
  }
  bool connectTo(std::uint16_t port) {
    address_.sin_port = htons(port);
    return connect(descriptor_, address(), sizeof address_) == 0;
  }
  void say(std::string_view text) const {
    send(descriptor_, text.data(), text.size(), MSG_NOSIGNAL);
  }
  [[nodiscard]] bool awaitHangUp() const {
    pollfd watch{descriptor_, POLLRDHUP, 0};
    return poll(&watch, 1, /*timeout=*/60'000) == 1;
  }

private:
  sockaddr* address() { return reinterpret_cast<sockaddr*>(&address_); }

  int descriptor_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  sockaddr_in address_{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
};

class Hosts : public testing::Test {
protected:
  Hosts() {
    std::filesystem::create_directory(folder);
    EXPECT_EQ(runProgram(ring, {"--make-credentials", key}).status, 0);
  }
  ~Hosts() override { std::filesystem::remove_all(folder); }

  Words joining() const { return {"--join", first, "--credentials", key, "--json"}; }
  Words asRank(int rank, int size) const {
    return joining() + Words{"--rank", std::to_string(rank), "--processes", std::to_string(size)};
  }

  // `command` is run through env(1), as the second of two.
  void expectBothToRefuse(const Words& command, const std::string& reason) const {
    Program leader{ring, asRank(0, 2)};
    expectFailure(runProgram(env, command), reason);
    expectFailure(leader.finish(), reason);
  }

  const std::filesystem::path folder =
      testing::TempDir() + fmt::format("skerry-hosts-{}", getpid());
  const std::string key = folder / "run.pem";
  Socket reservation;
  const std::uint16_t port = reservation.reservePort();
  std::string first = fmt::format("127.0.0.1:{}", port);
};

TEST_F(Hosts, CredentialsArePrivateAndNeverOverwritten) {
  using std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(key).permissions(), perms::owner_read | perms::owner_write);
  const std::string before = contentOf(key);
  expectFailure(runProgram(ring, {"--make-credentials", key}), "File exists", 2);
  EXPECT_EQ(contentOf(key), before);

  std::filesystem::permissions(key, perms::group_read, std::filesystem::perm_options::add);
  expectFailure(runProgram(ring, asRank(0, 2)), "other users have access", 2);
  std::ofstream{key} << before.substr(0, before.size() - 60);
  expectFailure(runProgram(ring, asRank(1, 2)), "not made by --make-credentials", 2);
}

TEST_F(Hosts, TakeTheirRanksFromALauncher) {
  Program slurm{env, Words{"SLURM_PROCID=2", "SLURM_STEP_NUM_TASKS=3", ring} + joining()};
  Program mpich{env, Words{"PMI_RANK=1", "PMI_SIZE=3", ring} + joining()};
  Program openMpi{env, Words{"OMPI_COMM_WORLD_RANK=0", "OMPI_COMM_WORLD_SIZE=3", "SLURM_PROCID=1",
                             "SLURM_STEP_NUM_TASKS=2", ring} +
                           joining()};
  EXPECT_EQ(outcomeOf(openMpi.finish()), outcomeOf());
  for (const auto& worker : {slurm.finish(), mpich.finish()}) {
    EXPECT_EQ(worker.status, 0) << worker.err;
    EXPECT_EQ(worker.out, "");
  }
}

TEST_F(Hosts, AreNotInferredFromAnAllocationOrFromIndependentTasks) {
  const Words task{"SLURM_PROCID=1", "SLURM_STEP_NUM_TASKS=4", "PMI_RANK=1", "PMI_SIZE=4", ring};
  EXPECT_EQ(outcomeOf(runProgram(env, task + Words{"--json"})), outcomeOf());
  const Words script{"-i", "SLURM_PROCID=0", "SLURM_NTASKS=4", ring};
  expectFailure(runProgram(env, script + joining()), "--join needs --rank", 2);
}

TEST_F(Hosts, RefuseOtherSettings) {
  const auto with = [this](const Words& more) { return Words{ring} + asRank(1, 2) + more; };
  expectBothToRefuse(with({"--seed", "7"}),
                     R"(is refused: --seed is "7" there, and "1" in process 0)");
  expectBothToRefuse(with({"--set", "ring.size=5"}), R"(ring.size is "5" there, and absent)");
  expectBothToRefuse(with({"--processes", "3"}), R"(--processes is "3" there)");
}

TEST_F(Hosts, RefuseAnotherBuild) {
  using namespace std::string_view_literals;
  constexpr auto buildIdNote = "\3\0\0\0GNU\0"sv;
  std::string program = contentOf(ring);
  ++program.at(program.find(buildIdNote) + buildIdNote.size());
  const std::string other = folder / "ring";
  std::ofstream{other} << program;
  std::filesystem::permissions(other, std::filesystem::perms::owner_all);
  expectBothToRefuse(Words{other} + asRank(1, 2), "the build of the program is");
}

TEST_F(Hosts, RefuseAMathsLibraryThatRoundsDifferently) {
  if (contentOf("/proc/cpuinfo").find(" fma ") == std::string::npos) {
    GTEST_SKIP() << "this processor has no FMA instructions to switch off";
  }
  expectBothToRefuse(Words{"GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA,-FMA4", ring} + asRank(1, 2),
                     "the maths library's");
}

TEST_F(Hosts, NameWhoeverDoesNotArrive) {
  const Words brief{"--join-wait", "200ms"};
  const auto leader = runProgram(ring, asRank(0, 3) + brief);
  expectFailure(leader, "processes 1, 2 did not join");
  EXPECT_THAT(leader.err, HasSubstr("within 200ms; --join-wait"));
  expectFailure(runProgram(ring, asRank(1, 2) + brief), "could not reach process 0 at " + first);
}

TEST_F(Hosts, AreNotDisturbedByStrangersOrByASecondClaimToARank) {
  const Words call = napOf(2, "500ms");
  Program leader{ring, asRank(0, 3) + call};
  Program claimant{ring, asRank(1, 3) + call};
  Program rival{ring, asRank(1, 3) + call};
  leader.awaitError("its rank is taken by process 1");

  // More than the port tolerates at once; the last ones stay until it closes.
  std::list<Socket> strangers;
  for (int count = 0; count < 150; ++count) ASSERT_TRUE(strangers.emplace_back().connectTo(port));
  EXPECT_TRUE(strangers.front().awaitHangUp());
  for (const auto* garbage :
       {"GET / HTTP/1.1\r\n\r\n", "\26\3\1\1\1\1 half a record", "", "\377"}) {
    ASSERT_TRUE(strangers.emplace_back().connectTo(port));
    strangers.back().say(garbage);
  }
  const std::string otherKey = folder / "other.pem";
  runProgram(ring, {"--make-credentials", otherKey});
  expectFailure(runProgram(ring, asRank(2, 3) + call + Words{"--credentials", otherKey}),
                "other credentials");

  Program last{ring, asRank(2, 3) + call};
  clockid_t cpu{};
  ASSERT_EQ(clock_getcpuclockid(pidOf(leader, 0), &cpu), 0);
  const auto cpuTime = [cpu] {
    timespec time{};
    clock_gettime(cpu, &time);
    return std::chrono::seconds{time.tv_sec} + std::chrono::nanoseconds{time.tv_nsec};
  };
  const auto before = cpuTime();
  EXPECT_FALSE(Socket{}.connectTo(port));
  std::this_thread::sleep_for(200ms);
  EXPECT_LT(cpuTime() - before, 50ms);

  EXPECT_EQ(outcomeOf(leader.finish()), outcomeOf());
  const auto [one, other] = std::pair{claimant.finish(), rival.finish()};
  EXPECT_EQ(std::min(one.status, other.status), 0);
  expectFailure(one.status == 0 ? other : one, "its rank is taken");
}

// Two network namespaces and a cable between them. They go when the processes that hold them do.
class TwoHosts : public Hosts {
protected:
  void SetUp() override {
    if (runProgram(env,
                   {"unshare", "--map-root-user", "--net", "ip", "link", "add", "type", "veth"})
            .status != 0) {
      GTEST_SKIP() << "this user cannot make network namespaces and veth pairs here";
    }
    hold({"unshare", "--map-root-user", "--net"});
    hold(on(0) + Words{"unshare", "--net"});
    ip(0, {"link", "add", "cable", "type", "veth", "peer", "name", "cable", "netns", pids_[1]});
    for (const int host : {0, 1}) {
      ip(host, {"address", "add", fmt::format("192.0.2.{}/24", host + 1), "dev", "cable"});
      ip(host, {"link", "set", "cable", "up"});
      ip(host, {"link", "set", "lo", "up"});
    }
    first = "192.0.2.1:7000";
  }

  Words on(int host) const {
    return {"nsenter", "--target", pids_.at(host), "--user", "--net", "--preserve-credentials"};
  }
  void ip(int host, const Words& command) const {
    const auto result = runProgram(env, on(host) + Words{"ip"} + command);
    ASSERT_EQ(result.status, 0) << result.err;
  }

private:
  void hold(const Words& command) {
    Program& holder =
        holders_.emplace_back(env, command + Words{"sh", "-c", "echo $$ >&2; exec sleep 300"});
    holder.awaitError("\n");
    pids_.push_back(std::to_string(std::stoi(holder.errorSoFar())));
  }

  std::list<Program> holders_;
  Words pids_;
};

TEST_F(TwoHosts, GiveTheResultOfOneProcessEvenFromContainersWithTheSamePid) {
  const Words contained{"unshare", "--pid", "--kill-child", "--mount-proc", ring};
  Program third{env, on(0) + contained + asRank(2, 3)};
  Program second{env, on(1) + Words{ring} + asRank(1, 3)};
  EXPECT_EQ(outcomeOf(runProgram(env, on(0) + contained + asRank(0, 3))), outcomeOf());
  EXPECT_EQ(second.finish().status, 0);
  EXPECT_EQ(third.finish().status, 0);
}

TEST_F(TwoHosts, BothEndAndNameTheOtherWhenTheCableIsCut) {
  Program leader{env, on(0) + Words{ring} + asRank(0, 2) + endless + impatient};
  Program worker{env, on(1) + Words{ring} + asRank(1, 2) + endless + impatient};
  const std::array pids{pidOf(leader, 0), pidOf(worker, 1)};
  ip(1, {"link", "set", "cable", "down"});
  expectFailure(leader.finish(), fmt::format("ring: process 1 (pid {} on ", pids[1]));
  expectFailure(worker.finish(), fmt::format("ring: process 0 (pid {} on ", pids[0]));
}

TEST_F(TwoHosts, AWaitEndsEvenIfTheFirstHostSwallowsEveryPacket) {
  ip(1, {"neighbour", "add", "192.0.2.9", "lladdr", "02:00:00:00:00:09", "dev", "cable"});
  first = "192.0.2.9:7000";
  expectFailure(runProgram(env, on(1) + Words{ring} + asRank(1, 2) + Words{"--join-wait", "200ms"}),
                "could not reach process 0");
}

}  // namespace
}  // namespace skerry::processes_test
