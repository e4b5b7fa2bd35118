package dev.facespace.internal.matcher;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.internal.matcher.Ranking.Match;
import dev.facespace.internal.names.Labels;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.match.Index;
import dev.facespace.match.Neighbor;
import dev.facespace.match.Vote;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Names a probe by the vote of the nearest enrolled templates in a space. Immutable. */
public final class NearestNeighbors implements Matcher {
  /** Learns the space, and places the training faces in it. */
  public record Trainer(SpaceTrainer spaces, MeanPull pull, int voters) implements MatcherTrainer {
    @Override
    public Matcher fit(Labels labels, Samples features) {
      Space space = spaces.fit(TrainingData.of(features, labels.numbers()));
      return over(space, pull.enrolled(space.project(features), labels), labels);
    }

    /** A matcher that holds no template. */
    public NearestNeighbors fit(TrainingData data) {
      return over(spaces.fit(data), Matrix.of(0, 0, new float[0]), Labels.NONE);
    }

    @Override
    public List<Ranking> rankHeldOut(
        Labels labels, Samples features, int[] training, int[] probes, int top) {
      Space space = spaces.fit(TrainingData.ofFold(features, labels.numbers(), training));
      Matrix all = space.project(features);
      Labels known = labels.select(training);
      return Ranking.withRowsFrom(
          training,
          over(space, pull.enrolled(all.selectRows(training), known), known)
              .rank(pull.probes(all.selectRows(probes)), top));
    }

    @Override
    public Matcher read(BinaryReader in, Labels labels) {
      return over(spaces.read(in), in.matrix(), labels);
    }

    /** A matcher of templates that lie in a space already. */
    public NearestNeighbors over(Space space, Matrix templates, Labels labels) {
      return new NearestNeighbors(
          this, space, Index.of(templates, labels.numbers(), space.distance()));
    }

    @Override
    public List<String> describe() {
      return List.of(
          spaces.describe()
              + (pull.equals(MeanPull.NONE) ? "" : ", each face moved toward its label's mean"),
          voters == 1 ? "nearest neighbour" : "vote of the " + voters + " nearest neighbours");
    }
  }

  private final Trainer trainer;
  private final Space space;
  private final Index index;

  private NearestNeighbors(Trainer trainer, Space space, Index index) {
    this.trainer = trainer;
    this.space = space;
    this.index = index;
  }

  @Override
  public List<Ranking> rank(Samples features, int top) {
    return rank(project(features), top);
  }

  /** The probes' templates, a row each. */
  public Matrix project(Samples features) {
    return trainer.pull.probes(space.project(features));
  }

  /** Ranks the labels for probes that were projected already. */
  public List<Ranking> rank(Matrix probes, int top) {
    int voters = trainer.voters;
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
              .map(neighbor -> Match.of(neighbor, space.distance()))
              .toList();
      rankings.add(
          new Ranking(
              matches,
              "",
              space.corroboration(probes.row(probe), index.row(matches.get(0).row()))));
    }
    return rankings;
  }

  public Space space() {
    return space;
  }

  /** The length of a template. */
  public int components() {
    return space.components() + trainer.pull.extraAxes();
  }

  public NearestNeighbors withoutTemplates() {
    return trainer.over(space, Matrix.of(0, 0, new float[0]), Labels.NONE);
  }

  public NearestNeighbors plus(Matrix templates, int[] labels) {
    return new NearestNeighbors(trainer, space, index.plus(templates, labels));
  }

  /** The enrolled templates, a row each. */
  public Matrix templates() {
    return templates(IntStream.range(0, index.size()).toArray());
  }

  public Matrix templates(int[] rows) {
    int length = components();
    float[] values = Matrix.allocate(rows.length, length);
    for (int i = 0; i < rows.length; i++) {
      System.arraycopy(index.row(rows[i]), 0, values, i * length, length);
    }
    return new Matrix(rows.length, length, values);
  }

  @Override
  public void write(BinaryWriter out) {
    space.write(out);
    out.matrix(templates());
  }
}
