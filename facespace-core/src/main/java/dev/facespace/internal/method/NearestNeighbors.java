package dev.facespace.internal.method;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.internal.method.Ranking.Match;
import dev.facespace.internal.model.Roster;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.match.Distance;
import dev.facespace.match.Index;
import dev.facespace.match.Neighbor;
import dev.facespace.match.Vote;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Learns a space, and names a probe by the vote of the nearest training templates in it. */
public final class NearestNeighbors implements MatcherTrainer {
  private final SpaceTrainer learner;
  private final int voters;

  NearestNeighbors(SpaceTrainer learner, Settings settings) {
    this.learner = learner;
    this.voters = settings.integer(Option.NEIGHBORS).orElse(1);
  }

  public SpaceTrainer learner() {
    return learner;
  }

  @Override
  public Matcher fit(Labels faces, Samples features) {
    Space space = learner.fit(features, faces.values());
    return over(space, space.projectTraining(features, faces.values()), faces);
  }

  /** A matcher for templates that were projected already. */
  Fitted over(Space space, Matrix templates, Labels faces) {
    return new Fitted(space, Index.of(templates, faces.values(), space.distance()));
  }

  /** A matcher that holds no template yet. */
  public Fitted overNobody(Space space) {
    return over(space, Matrix.of(0, space.components(), new float[0]), Roster.EMPTY.labels());
  }

  @Override
  public List<Ranking> rankHeldOut(
      Labels faces, Samples features, int[] training, int[] probes, int top) {
    SpaceTrainer.Placement placed = learner.place(features, faces.values(), training);
    Matrix templates = placed.templates();
    Index index =
        Index.of(
            templates.selectRows(training), faces.select(training).values(), placed.distance());
    return rank(index, placed.distance(), templates.selectRows(probes), top).stream()
        .map(ranking -> ranking.withRowsFrom(training))
        .toList();
  }

  private List<Ranking> rank(Index index, Distance distance, Matrix probes, int top) {
    List<List<Neighbor>> people = index.nearestLabels(probes, Math.max(top, voters));
    List<List<Neighbor>> ballots = voters == 1 ? people : index.nearest(probes, voters);
    List<Ranking> rankings = new ArrayList<>();
    for (int probe = 0; probe < people.size(); probe++) {
      List<Neighbor> ballot = ballots.get(probe);
      int winner = Vote.winner(ballot.subList(0, Math.min(voters, ballot.size())));
      List<Match> matches =
          people.get(probe).stream()
              .sorted(Comparator.comparing(neighbor -> neighbor.label() != winner))
              .limit(top)
              .map(neighbor -> Match.of(neighbor, distance))
              .toList();
      rankings.add(new Ranking(matches, ""));
    }
    return rankings;
  }

  @Override
  public Matcher read(BinaryReader in, Labels faces) {
    return over(learner.read(in), in.matrix(), faces);
  }

  @Override
  public List<String> describe() {
    return List.of(
        learner.describe(),
        voters == 1 ? "nearest neighbour" : "vote of the " + voters + " nearest neighbours");
  }

  /** The space, and the training templates in it. */
  public final class Fitted implements Matcher {
    private final Space space;
    private final Index index;

    private Fitted(Space space, Index index) {
      this.space = space;
      this.index = index;
    }

    public Fitted plus(Matrix templates, int[] labels) {
      return new Fitted(space, index.plus(templates, labels));
    }

    @Override
    public List<Ranking> rank(Samples probes, int top) {
      return rankTemplates(space.project(probes), top);
    }

    public List<Ranking> rankTemplates(Matrix probes, int top) {
      List<Ranking> ranked = NearestNeighbors.this.rank(index, space.distance(), probes, top);
      return IntStream.range(0, ranked.size())
          .mapToObj(
              i ->
                  new Ranking(
                      ranked.get(i).matches(),
                      "",
                      space.corroboration(probes.row(i), index.row(ranked.get(i).best().row()))))
          .toList();
    }

    public Matrix templates(int[] rows) {
      int length = space.components();
      float[] values = new float[rows.length * length];
      for (int i = 0; i < rows.length; i++) {
        System.arraycopy(index.row(rows[i]), 0, values, i * length, length);
      }
      return Matrix.of(rows.length, length, values);
    }

    /** The signatures within templates that were only projected, if the space keeps them. */
    public Optional<Matrix> signatures() {
      return space
          .signatureColumns()
          .map(
              columns ->
                  Matrix.of(
                      IntStream.range(0, index.size())
                          .mapToObj(
                              row ->
                                  Arrays.copyOfRange(index.row(row), columns.from(), columns.to()))
                          .toArray(float[][]::new)));
    }

    @Override
    public Optional<Space> space() {
      return Optional.of(space);
    }

    @Override
    public void write(BinaryWriter out) {
      space.write(out);
      out.matrix(templates(IntStream.range(0, index.size()).toArray()));
    }
  }
}
