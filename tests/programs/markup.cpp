// A model whose names, values and errors all look like HTML, for the report's test.
#include <skerry/skerry.hpp>
#include <string>

using namespace skerry;
using namespace std::chrono_literals;

namespace {

// Has none of the characters that a name cannot have.
const std::string markup = "</script><!--<script><marquee>\"'&lt;é";

struct Reader : Agent {
  Reader(Agent* parent, const Name& name) : Agent{parent, name} {
    in.onReceive([this](const std::string& text) {
      if (text.starts_with("fail")) throw Error{text};
      lengths.add(static_cast<double>(text.size()));
      letters.add(1);
    });
  }

  InPort<std::string> in{this, markup + "in"};
  Histogram lengths{this, markup + "lengths"};
  TimeSeries letters{this, markup + "letters"};
};

struct Writer : Agent {
  using Agent::Agent;

  void post() {
    out.send(*text + markup);
    nowhere.send(markup);
    send(copyTo, markup, 1ms);
  }

  Parameter<std::string> text{this, "text", "hello", "what the letters begin with"};
  OutPort<std::string> out{this, markup + "out"};
  OutPort<std::string> nowhere{this, markup + "nowhere"};
  Address<std::string> copyTo;
  EventTimeout round{this, markup + "round", Cyclic{1s, 1s}, [this] { post(); }};
};

struct Mail : Agent {
  Mail(Agent* parent, const Name& name) : Agent{parent, name} {
    connect(writer.out, reader.in);
    writer.copyTo = reader.in.address();
  }

  Writer writer{this, "writer"};
  Reader reader{this, markup + "reader"};
};

}  // namespace

int main(int argc, char** argv) { return runMain<Mail>(argc, argv, markup, {}, 10s); }
