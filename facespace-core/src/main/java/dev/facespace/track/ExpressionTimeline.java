package dev.facespace.track;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A track's expression over time. A change counts once two readings in a row show it. */
final class ExpressionTimeline {
  private record Reading(String label, double seconds) {}

  private final List<Reading> changes = new ArrayList<>();
  private @Nullable Reading latest;

  void add(String label, double seconds) {
    Reading before = latest;
    if (before != null && before.label.equals(label)) {
      settle(before);
    }
    latest = new Reading(label, seconds);
  }

  /** Continues with the readings of a later track. */
  void addAll(ExpressionTimeline later) {
    later.changes.forEach(this::settle);
    latest = later.latest == null ? latest : later.latest;
  }

  private void settle(Reading reading) {
    Reading last = changes.isEmpty() ? null : changes.get(changes.size() - 1);
    if (last == null || (!last.label.equals(reading.label) && last.seconds < reading.seconds)) {
      changes.add(reading);
    }
  }

  /** Stretches that cover the time from start to end, or none if nothing was read. */
  List<Visit.Expression> between(double start, double end) {
    List<Reading> all = changes.isEmpty() && latest != null ? List.of(latest) : changes;
    List<Visit.Expression> stretches = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      double from = i == 0 ? start : all.get(i).seconds;
      double to = i + 1 < all.size() ? all.get(i + 1).seconds : end;
      stretches.add(new Visit.Expression(all.get(i).label, from, to));
    }
    return stretches;
  }
}
