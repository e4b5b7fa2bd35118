package dev.facespace.internal.model;

import dev.facespace.internal.bytes.BinaryReader;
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
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Faces enrolled in a space that is not refitted: they are only projected, so adding one costs the
 * same however many there are. Immutable.
 *
 * @param base the model with no names and no faces
 */
public record FrozenModel(Model base, Members members, NearestNeighbors matcher) {
  /** So many enrolled faces stand in for impostors: four of them at the default rate. */
  private static final int PROBES = 400;

  /**
   * Large enough that an index does not join two pages, and small enough to be rewritten for a new
   * face.
   */
  public static final int FACES_A_PAGE = 20_000;

  /** Starts with nobody: the model's own training faces are left behind. */
  public static FrozenModel on(Model model) {
    FittedStages stages = model.fitted();
    NearestNeighbors matcher = stages.requireOneSpace().withoutTemplates();
    Calibration kept =
        stages.calibration() instanceof Calibration.ByScore byScore
            ? byScore.withoutFaces()
            : new Calibration.None();
    return new FrozenModel(withFaces(model, matcher, Members.NONE, kept), Members.NONE, matcher);
  }

  /** In place of its faces, those of some {@linkplain #page pages}. */
  public FrozenModel withPages(List<TemplatePage> pages) {
    List<String> names = pages.stream().flatMap(page -> page.newNames().stream()).toList();
    int[] labels = new int[pages.stream().mapToInt(page -> page.templates().rows()).sum()];
    NearestNeighbors all = matcher.withoutTemplates();
    for (int i = 0; i < pages.size(); i++) {
      int[] own = pages.get(i).labelArray();
      System.arraycopy(own, 0, labels, i * FACES_A_PAGE, own.length);
      all = all.plus(pages.get(i).templates(), own);
    }
    List<Member> lazily =
        new AbstractList<>() {
          @Override
          public Member get(int row) {
            return pages.get(row / FACES_A_PAGE).member(row % FACES_A_PAGE, names);
          }

          @Override
          public int size() {
            return labels.length;
          }
        };
    return new FrozenModel(base, new Members(lazily, new Labels(names, labels)), all);
  }

  /**
   * The stored form of the faces from {@code from}, which is a multiple of {@link #FACES_A_PAGE}.
   */
  public byte[] page(int from) {
    int[] rows = IntStream.range(from, Math.min(size(), from + FACES_A_PAGE)).toArray();
    int[] labels = members.labels().select(rows).numbers();
    // Labels count names in the order of their first faces.
    int known = Arrays.stream(members.labels().numbers(), 0, from).max().orElse(-1) + 1;
    int end = Math.max(known, Arrays.stream(labels).max().orElseThrow() + 1);
    return TemplatePage.write(
        members.all().subList(from, from + rows.length),
        labels,
        members.labels().names().subList(known, end),
        matcher.templates(rows));
  }

  public int size() {
    return members.all().size();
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
                TrainingSet.strangers(strangers, recipe, base.fitted().cropSize(), matcher),
                Fingerprints.NONE);
    return withFaces(base, matcher, members, calibration);
  }

  /**
   * With thresholds that were learnt for these very faces, as {@link Calibration#write} wrote them.
   */
  public Model toModel(byte[] thresholds) {
    Calibration calibration =
        Calibration.read(new BinaryReader(thresholds), members.calibrator(base.recipe()));
    return withFaces(base, matcher, members, calibration);
  }

  private static Model withFaces(
      Model model, NearestNeighbors matcher, Members members, Calibration calibration) {
    FittedStages own = model.fitted();
    return new Model(
        model.recipe(),
        new FittedStages(
            own.cropSize(), matcher, members, calibration, own.faceTest(), members::people));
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
