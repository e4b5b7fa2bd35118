package dev.facespace.internal.threshold;

import dev.facespace.Progress;
import dev.facespace.internal.Parallel;
import dev.facespace.linalg.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds nearly all of the nearest neighbours among many templates, in time that grows about as
 * their number does. It is an inverted file: k-means divides the templates into cells, and each is
 * compared only with those in the cells nearest to it. Not thread-safe.
 */
public final class TemplateCells {
  /** Hears of a probe and one of its neighbours, by their numbers. */
  @FunctionalInterface
  public interface Sink {
    void accept(int probe, int neighbor, double similarity);
  }

  /** Up to so many templates lie in one cell, so the search is exact. That takes under a second. */
  public static final int MOST_EXACT = 10_000;

  /**
   * The mean number of templates in a cell. With fewer, finding the nearest cells would cost more.
   */
  private static final int CELL_SIZE = 512;

  /** The most cells in which a probe is sought. Made-up albums then lose about 0.001 of F. */
  public static final int MOST_SEARCHED = 24;

  /** The centres are fitted to so many templates for each, which costs a small part of a search. */
  private static final int SAMPLES_A_CELL = 24;

  /** Of Lloyd's algorithm. The cells need not be the best. */
  private static final int ROUNDS = 5;

  /** The most rows on either side of a product, whose result then has at most 4 MB. */
  private static final int BATCH = 1024;

  /** Some probes and some members of a cell, which one matrix product compares. */
  private record Block(List<Integer> probes, List<Integer> members) {}

  private final Function<List<Integer>, Matrix> templates;
  private Matrix centres;

  /** For each template, its own cell and then the next nearest. */
  private final int[][] cells;

  /** The templates are numbered from 0, and the function gives those with some numbers. */
  public TemplateCells(int count, Function<List<Integer>, Matrix> templates) {
    this.templates = templates;
    this.cells = new int[count][];
    int wanted = count <= MOST_EXACT ? 1 : count / CELL_SIZE;
    int samples = SAMPLES_A_CELL * wanted;
    List<Integer> sample =
        IntStream.range(0, samples).mapToObj(i -> (int) ((long) i * count / samples)).toList();
    centres =
        templates.apply(
            IntStream.range(0, wanted).mapToObj(i -> sample.get(i * SAMPLES_A_CELL)).toList());
    for (int round = 0; round < ROUNDS; round++) {
      place(sample);
      centres =
          Matrix.of(
              byCell(sample, 1).stream()
                  .filter(own -> !own.isEmpty())
                  .map(own -> Centres.mean(templates.apply(own)))
                  .toArray(float[][]::new));
    }
    place(IntStream.range(0, count).boxed().toList());
  }

  /** Takes note that these templates have changed. */
  public void place(List<Integer> changed) {
    List<Integer> all = IntStream.range(0, centres.rows()).boxed().toList();
    double[] squares = all.stream().mapToDouble(centres::squaredLength).toArray();
    List<List<Integer>> batches = batches(changed);
    Parallel.forEach(
        batches.size(),
        step -> {
          List<Integer> batch = batches.get(step);
          Matrix products = templates.apply(batch).timesTransposed(centres);
          for (int i = 0; i < batch.size(); i++) {
            // The nearest centre c of x has the largest x·c - |c|²/2.
            float[] scores = products.row(i);
            for (int cell = 0; cell < scores.length; cell++) {
              scores[cell] -= (float) squares[cell] / 2;
            }
            Nearest nearest =
                new Nearest(-1, Math.min(MOST_SEARCHED, scores.length), -Float.MAX_VALUE);
            nearest.offer(all, scores);
            cells[batch.get(i)] = nearest.members;
          }
        });
  }

  /**
   * Finds the {@code k} members that are nearest to each probe, if they are similar enough.
   *
   * @param searched in how many cells to look for each
   */
  public void search(
      List<Integer> probes,
      List<Integer> members,
      int searched,
      int k,
      double least,
      Progress progress,
      Sink sink) {
    List<List<Integer>> asking = byCell(probes, searched);
    List<List<Integer>> within = byCell(members, 1);
    List<Block> blocks = new ArrayList<>();
    for (int cell = 0; cell < centres.rows(); cell++) {
      for (List<Integer> some : batches(asking.get(cell))) {
        batches(within.get(cell)).forEach(others -> blocks.add(new Block(some, others)));
      }
    }
    Nearest[] nearest = new Nearest[cells.length];
    probes.forEach(probe -> nearest[probe] = new Nearest(probe, k, (float) least - 1));
    AtomicInteger done = new AtomicInteger();
    Parallel.stream(
        blocks,
        block ->
            Impostors.asProbes(templates.apply(block.probes))
                .timesTransposed(templates.apply(block.members)),
        products -> {
          Block block = blocks.get(done.getAndIncrement());
          for (int i = 0; i < block.probes.size(); i++) {
            nearest[block.probes.get(i)].offer(block.members, products.row(i));
          }
          progress.report("Grouping faces", done.get(), blocks.size());
        });
    probes.forEach(probe -> nearest[probe].handTo(sink));
  }

  /** For each cell, those of the templates that have it among their first so many. */
  private List<List<Integer>> byCell(List<Integer> numbers, int first) {
    List<List<Integer>> lists =
        Stream.<List<Integer>>generate(ArrayList::new).limit(centres.rows()).toList();
    for (Integer number : numbers) {
      Arrays.stream(cells[number]).limit(first).forEach(cell -> lists.get(cell).add(number));
    }
    return lists;
  }

  private static List<List<Integer>> batches(List<Integer> all) {
    return IntStream.iterate(0, from -> from < all.size(), from -> from + BATCH)
        .mapToObj(from -> all.subList(from, Math.min(all.size(), from + BATCH)))
        .toList();
  }

  /** One probe's largest products so far, in falling order. */
  private static final class Nearest {
    private final int probe;
    private final int[] members;
    private final float[] products;

    Nearest(int probe, int k, float floor) {
      this.probe = probe;
      members = new int[k];
      products = new float[k];
      Arrays.fill(members, -1);
      Arrays.fill(products, floor);
    }

    void offer(List<Integer> others, float[] theirs) {
      int last = products.length - 1;
      for (int j = 0; j < theirs.length; j++) {
        if (theirs[j] > products[last] && others.get(j) != probe) {
          int at = last;
          for (; at > 0 && products[at - 1] < theirs[j]; at--) {
            products[at] = products[at - 1];
            members[at] = members[at - 1];
          }
          products[at] = theirs[j];
          members[at] = others.get(j);
        }
      }
    }

    void handTo(Sink sink) {
      for (int i = 0; i < members.length && members[i] >= 0; i++) {
        sink.accept(probe, members[i], 1 + products[i]);
      }
    }
  }
}
