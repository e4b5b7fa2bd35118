package dev.facespace.gallery;

import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Enrolment;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.ModelFile;
import dev.facespace.recipe.Recipe;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Keeps a gallery's base model and its faces' templates in step, within a write.
 *
 * <p>A gallery has a base model if the user gave one, or once it has more faces than refitting can
 * serve. The latter is fitted to a sample of its people, and fitted again when the gallery has
 * doubled or somebody is forgotten.
 */
final class Base {
  private static final int FACES_A_PERSON = 8;
  private static final int MOST_PEOPLE = 600;
  private static final int BATCH = 512;

  private final Rows rows;
  private final Recipe recipe;

  Base(Rows rows, Recipe recipe) {
    this.rows = rows;
    this.recipe = recipe;
  }

  /** Makes the user's model the base for good. */
  void fix(Model model) {
    replace(model, 0);
    rows.sql.run("UPDATE gallery SET fixed = 1");
  }

  /** Drops a base that was fitted to the gallery's own faces. */
  void discard() {
    if (!rows.state().fixed()) {
      rows.drop("base");
      rows.sql.run("DELETE FROM templates");
    }
  }

  /** Brings everything up to date after a change to the faces. */
  void update(int refitLimit) {
    if (!rows.state().fixed()) {
      long count = rows.sql.number("SELECT count(*) FROM faces WHERE name <> ''");
      long fittedAt = rows.sql.number("SELECT faces FROM parts WHERE role = 'base'");
      if (count <= refitLimit || !hasOneSpace()) {
        discard();
      } else if (count > 2 * fittedAt) {
        replace(recipe.fit(rows.examples(sample(refitLimit))), count);
      }
    }
    long last = rows.sql.number("SELECT max(face) FROM templates");
    if (!rows.entriesAfter(last, 1).isEmpty()) {
      rows.model("base", recipe).ifPresent(base -> projectAfter(last, base));
    }
  }

  private boolean hasOneSpace() {
    return !recipe.name().equals("subspaces")
        && rows.sql.number("SELECT count(DISTINCT view) FROM faces WHERE name <> ''") == 1;
  }

  private void replace(Model model, long count) {
    rows.put("base", count, ModelFile.toBytes(Enrolment.on(model).base()));
    rows.sql.run("DELETE FROM templates");
    rows.touch(false);
  }

  /** People with many faces first, and then by digest, which is as good as at random. */
  private List<Rows.Entry> sample(int size) {
    Map<String, List<Rows.Entry>> byName =
        rows.entries().stream()
            .sorted(Comparator.comparing(Rows.Entry::digest))
            .collect(
                Collectors.groupingBy(
                    entry -> entry.member().name(), LinkedHashMap::new, Collectors.toList()));
    int each = Math.max(FACES_A_PERSON, size / byName.size());
    return byName.values().stream()
        .sorted(Comparator.comparingInt(own -> -Math.min(own.size(), each)))
        .limit(MOST_PEOPLE)
        .flatMap(own -> own.stream().limit(each))
        .limit(size)
        .toList();
  }

  private void projectAfter(long id, Model base) {
    List<Rows.Entry> batch = rows.entriesAfter(id, BATCH);
    while (!batch.isEmpty()) {
      Matrix templates = base.project(rows.appearances(batch));
      for (int i = 0; i < batch.size(); i++) {
        byte[] weights = templates.selectRows(new int[] {i}).toBytes();
        rows.sql.run("INSERT INTO templates VALUES (?, ?)", batch.get(i).member().id(), weights);
      }
      batch = rows.entriesAfter(batch.get(batch.size() - 1).member().id(), BATCH);
    }
  }
}
