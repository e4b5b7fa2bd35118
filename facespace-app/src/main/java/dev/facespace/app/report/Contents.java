package dev.facespace.app.report;

import dev.facespace.linalg.Matrix;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** What a page holds, gathered in the order in which it is read. */
final class Contents {
  /** Figures under one heading. */
  record Section(String title, String introduction, List<Figure> figures) {}

  final String title;
  final Map<String, String> facts = new LinkedHashMap<>();
  final List<String> stages = new ArrayList<>();
  final List<String> notes = new ArrayList<>();

  /** Axes that are too long for a page's CSV, by the name of their figure. */
  final Map<String, Supplier<Matrix>> arrays = new LinkedHashMap<>();

  private final List<Section> sections = new ArrayList<>();

  Contents(String title) {
    this.title = title;
  }

  void fact(String name, long count) {
    facts.put(name, String.format(Locale.ROOT, "%,d", count));
  }

  /** Starts the section that the next figures go into. */
  void section(String heading, String introduction) {
    sections.add(new Section(heading, introduction, new ArrayList<>()));
  }

  /** Adds a figure, unless it has nothing to show. */
  void add(Figure figure) {
    if (!figure.charts().isEmpty() || !figure.strips().isEmpty()) {
      sections.get(sections.size() - 1).figures().add(figure);
    }
  }

  /** Those that have a figure. */
  List<Section> sections() {
    return sections.stream().filter(section -> !section.figures().isEmpty()).toList();
  }

  List<Figure> figures() {
    return sections.stream().flatMap(section -> section.figures().stream()).toList();
  }
}
