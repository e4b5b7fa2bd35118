package dev.facespace.internal.model;

import dev.facespace.internal.matcher.NearestNeighbors;
import dev.facespace.internal.names.Labels;
import dev.facespace.internal.threshold.Calibration;
import dev.facespace.internal.threshold.Fingerprints;
import dev.facespace.internal.threshold.HeldOutScores;
import dev.facespace.internal.threshold.ImpostorTail;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Recipe;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * Faces enrolled in a space that is not refitted: they are only projected, so adding one costs the
 * same however many there are. Immutable.
 */
public final class FrozenModel {
  /** So many enrolled faces stand in for impostors: four of them at the default rate. */
  private static final int PROBES = 400;

  private final Model base;
  private final Members members;
  private final NearestNeighbors matcher;

  private FrozenModel(Model base, Members members, NearestNeighbors matcher) {
    this.base = base;
    this.members = members;
    this.matcher = matcher;
  }

  /** Starts with nobody: the model's own training faces are left behind. */
  public static FrozenModel on(Model model) {
    FittedStages stages = model.fitted();
    NearestNeighbors matcher = stages.requireOneSpace().withoutTemplates();
    Calibration kept =
        stages.calibration() instanceof Calibration.ByScore byScore
            ? byScore.withoutFaces()
            : new Calibration.None();
    return new FrozenModel(
        new Model(
            model.recipe(),
            new FittedStages(
                stages.cropSize(), matcher, Members.NONE, kept, stages.faceTest(), List::of)),
        Members.NONE,
        matcher);
  }

  /** The model with no names and no faces. */
  public Model base() {
    return base;
  }

  /** The {@link Member#id} of the last face that was added, or 0. */
  public long lastId() {
    return members.all().isEmpty() ? 0 : members.all().get(members.all().size() - 1).id();
  }

  /** Adds faces, with the templates that {@link Model#project} gave for them. */
  public FrozenModel plus(List<Member> added, Matrix templates) {
    Members larger = members.plus(added);
    return new FrozenModel(
        base,
        larger,
        matcher.plus(
            templates,
            Arrays.copyOfRange(
                larger.labels().numbers(), members.all().size(), larger.all().size())));
  }

  /**
   * Learns thresholds for these people.
   *
   * @param faces the members' appearances in order, asked for only if the people are few
   */
  public Model toModel(Supplier<List<Appearance>> faces, List<Appearance> strangers) {
    Recipe recipe = base.recipe();
    FittedStages frozen = base.fitted();
    Calibration calibration =
        members
            .calibrator(recipe)
            .calibrate(
                () ->
                    matcher
                        .space()
                        .signatures(matcher::templates)
                        .orElseGet(() -> recipe.likeness().signatures(faces.get())),
                this::leavePeopleOut,
                TrainingSet.strangers(strangers, recipe, frozen.cropSize(), matcher),
                Fingerprints.NONE);
    return new Model(
        recipe,
        new FittedStages(
            frozen.cropSize(), matcher, members, calibration, frozen.faceTest(), members::people));
  }

  /**
   * Each face is an impostor to the other people. Faces that the model was trained on lie further
   * apart than strangers would, so the model's own tail applies as well.
   */
  private ImpostorTail leavePeopleOut() {
    Labels labels = members.labels();
    int step = (labels.size() + PROBES - 1) / PROBES;
    int[] rows = labels.rowsWhere(row -> row % step == 0);
    ImpostorTail own =
        new HeldOutScores()
            .add(
                labels.select(rows),
                matcher.rank(matcher.templates(rows), ImpostorTail.BEST_PEOPLE + 2))
            .tail();
    return base.fitted().calibration() instanceof Calibration.ByScore trained
        ? own.orWorse(trained.scaledTo(labels))
        : own;
  }
}
