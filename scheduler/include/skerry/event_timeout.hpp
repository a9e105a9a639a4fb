#pragma once

#include <concepts>
#include <optional>
#include <skerry/date.hpp>
#include <skerry/event.hpp>
#include <variant>

namespace skerry {

namespace detail {

/// An absolute time, as model time or as a date.
using Moment = std::variant<Time, Date>;

/// How long a timeout waits.
using Interval =
    std::variant<std::monostate, Time, std::function<Time()>, CalendarDays, CalendarMonths>;

}  // namespace detail

/// Fires at one absolute time; never, if the event is created after it.
struct Once {
  explicit Once(Time time) : first{time} {}
  explicit Once(const Date& date) : first{date} {}

  detail::Moment first;
};

/// Fires at the absolute time `first`, and then every period, without drift. An event that is
/// created after `first` joins the cycle at its next time.
struct Cyclic {
  Cyclic(detail::Moment start, Time interval) : first{start}, period{interval} {}
  /// The function is read after each firing.
  template <detail::Returns<Time> Period>
  Cyclic(detail::Moment start, Period interval)
      : first{start}, period{std::function<Time()>{detail::copyable(std::move(interval))}} {}
  /// Keeps the wall-clock time of `start`.
  Cyclic(const Date& start, CalendarDays interval) : first{start}, period{interval} {}
  /// Keeps the day and wall-clock time of `start`; a day that a month lacks becomes its last day.
  Cyclic(const Date& start, CalendarMonths interval) : first{start}, period{interval} {}
  template <std::convertible_to<Time> Period>
  explicit Cyclic(Period) {
    static_assert(!std::convertible_to<Period, Time>,
                  "skerry: a cycle needs its first time too; write Cyclic{first, period}");
  }

  detail::Moment first;
  detail::Interval period;
};

/// Fires only after a restart.
struct Manual {
  explicit Manual() = default;
  explicit Manual(Time time) : timeout{time} {}
  /// The function is read at each `restart()`.
  template <detail::Returns<Time> Timeout>
  explicit Manual(Timeout time)
      : timeout{std::function<Time()>{detail::copyable(std::move(time))}} {}

  detail::Interval timeout;
};

/// An action that runs at a time: `Once`, `Cyclic` or `Manual`.
class EventTimeout final : public Event {
public:
  EventTimeout(detail::AgentBase* owner, const Name& name, const Once& mode, detail::Action action);
  EventTimeout(detail::AgentBase* owner, const Name& name, Cyclic mode, detail::Action action);
  EventTimeout(detail::AgentBase* owner, const Name& name, Manual mode, detail::Action action);
  template <std::convertible_to<Time> Span>
  EventTimeout(detail::AgentBase* owner, const Name& name, Span time, detail::Action action)
      : EventTimeout{owner, name, Once{time}, std::move(action)} {
    static_assert(
        !std::convertible_to<Span, Time>,
        "skerry: say what the time means: Once{time}, Cyclic{first, period} or Manual{timeout}");
  }
  ~EventTimeout() override;

  /// Restarts with the event's timeout or period, and is an error if it has none.
  using Event::restart;
  /// Cancels the occurrence, and schedules one `timeout` from now. A cyclic event goes on with its
  /// period from that firing; a calendar one returns to its dates.
  void restart(Time timeout) { restartAfter(timeout); }
  /// The same for an absolute time, which must not be in the past.
  void restartAt(Time time);
  void restartAt(const Date& date) { restartAt(elementOwner().timeOf(date)); }

private:
  struct Rule;

  EventTimeout(detail::AgentBase* owner, const Name& name, std::optional<detail::Moment> first,
               detail::Interval interval, detail::Action action);

  Time firstDelay() override;
  Time restartDelay() override;
  Time delayAfterFiring() override;
  void checkRestartable() const override;
  void checkPeriod(Time period) const;

  static constexpr Time none = -Time::infinity();

  Time first_ = Time::infinity();  // infinity if it is manual
  Time interval_ = none;           // if it is fixed
  std::unique_ptr<Rule> rule_;     // if it is a function or a calendar period
  bool cyclic_ = false;
};

}  // namespace skerry
