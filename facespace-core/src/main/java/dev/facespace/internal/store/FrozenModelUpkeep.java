package dev.facespace.internal.store;

import dev.facespace.internal.model.FrozenModel;
import dev.facespace.internal.model.ModelFile;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Model;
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
 * doubled or somebody is forgotten. After a face is removed that can wait until the gallery is
 * closed, so that a correction need not wait for it.
 */
final class FrozenModelUpkeep {

  /** The sample is about as large as a gallery that is refitted: 600 people of 8 faces. */
  private static final int FACES_A_PERSON = 8;

  private static final int MOST_PEOPLE = 600;
  private static final int BATCH = 512;

  private static final String OUTDATED = "outdated";

  private final Sql sql;
  private final StoredModels models;
  private final Enrolments enrolments;
  private final Recipe recipe;

  FrozenModelUpkeep(Tables tables) {
    this.sql = tables.sql;
    this.models = tables.models();
    this.enrolments = tables.enrolments();
    this.recipe = tables.recipe();
  }

  /** Makes the user's model the base for good. */
  void fix(Model model) {
    replace(model, 0);
    sql.run("UPDATE gallery SET fixed = 1");
  }

  /** Drops a base that was fitted to the gallery's own faces. */
  void discard() {
    if (!models.isFixed()) {
      models.drop("base");
      models.drop(OUTDATED);
      sql.run("DELETE FROM templates");
    }
  }

  /** Notes that such a base may have been fitted to a face that has gone since. */
  void markOutdated() {
    if (!models.isFixed() && models.hasBase()) {
      models.put(OUTDATED, 0, new byte[0]);
    }
  }

  boolean isOutdated() {
    return models.has(OUTDATED);
  }

  /**
   * Brings everything up to date after a change to the faces, and tells how many were projected.
   */
  long update(int refitLimit, boolean onlyAdded) {
    if (!models.isFixed()) {
      long count = sql.number("SELECT count(*) FROM enrolments WHERE NOT stranger");
      long fittedAt = sql.number("SELECT faces FROM parts WHERE role = 'base'");
      if (count <= refitLimit || !hasOneSpace()) {
        discard();
      } else if (count > 2 * fittedAt) {
        replace(recipe.fit(enrolments.examples(sample(refitLimit))), count);
      }
    }
    if (!onlyAdded) {
      sql.run("DELETE FROM templates WHERE enrolment NOT IN (SELECT id FROM enrolments)");
    }
    long last = onlyAdded ? sql.number("SELECT max(enrolment) FROM templates") : 0;
    return enrolments.unprojectedAfter(last, 1).isEmpty()
        ? 0
        : models.base(recipe).map(base -> projectAfter(last, base)).orElse(0L);
  }

  private boolean hasOneSpace() {
    return recipe.method().hasSingleSpace()
        && sql.number("SELECT count(DISTINCT view) FROM enrolments WHERE NOT stranger") == 1;
  }

  private void replace(Model model, long count) {
    models.drop(OUTDATED);
    models.put("base", count, ModelFile.toBytes(FrozenModel.on(model).base()));
    sql.run("DELETE FROM templates");
    models.touch(false);
  }

  /** People with many faces first, and then by digest, which is as good as at random. */
  private List<Enrolments.Entry> sample(int size) {
    Map<String, List<Enrolments.Entry>> byName =
        enrolments.all().stream()
            .sorted(Comparator.comparing(Enrolments.Entry::digest))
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

  private long projectAfter(long id, Model base) {
    long count = 0;
    List<Enrolments.Entry> batch = enrolments.unprojectedAfter(id, BATCH);
    while (!batch.isEmpty()) {
      Matrix templates = base.project(enrolments.appearances(batch));
      for (int i = 0; i < batch.size(); i++) {
        byte[] weights = templates.selectRows(new int[] {i}).toBytes();
        sql.run("INSERT INTO templates VALUES (?, ?)", batch.get(i).member().id(), weights);
      }
      count += batch.size();
      batch = enrolments.unprojectedAfter(batch.get(batch.size() - 1).member().id(), BATCH);
    }
    return count;
  }
}
