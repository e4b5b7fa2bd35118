package dev.facespace.internal.threshold;

import dev.facespace.Progress;
import dev.facespace.internal.Parallel;
import dev.facespace.linalg.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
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

  /** The most cells in which a probe is sought. Made-up albums then group as with exact search. */
  public static final int MOST_SEARCHED = 24;

  /** The centres are fitted to so many templates for each, which costs a small part of a search. */
  private static final int SAMPLES_A_CELL = 24;

  /** Of Lloyd's algorithm. The cells need not be the best. */
  private static final int ROUNDS = 5;

  /** Probes in one matrix product, whose result then has about a megabyte. */
  private static final int BATCH = 512;

  /** The negated distances of some probes, a row each, to a cell's members. */
  private record Block(List<Integer> probes, List<Integer> members, Matrix products) {}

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
    Parallel.forEach(
        (changed.size() + BATCH - 1) / BATCH,
        step -> {
          List<Integer> batch = batch(changed, step * BATCH);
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
    List<Supplier<Block>> blocks = new ArrayList<>();
    for (int cell = 0; cell < centres.rows(); cell++) {
      List<Integer> own = within.get(cell);
      for (int from = 0; from < asking.get(cell).size() && !own.isEmpty(); from += BATCH) {
        List<Integer> batch = batch(asking.get(cell), from);
        blocks.add(
            () ->
                new Block(
                    batch,
                    own,
                    Impostors.asProbes(templates.apply(batch))
                        .timesTransposed(templates.apply(own))));
      }
    }
    Nearest[] nearest = new Nearest[cells.length];
    probes.forEach(probe -> nearest[probe] = new Nearest(probe, k, (float) least - 1));
    AtomicInteger done = new AtomicInteger();
    Parallel.stream(
        blocks,
        Supplier::get,
        block -> {
          for (int i = 0; i < block.probes.size(); i++) {
            nearest[block.probes.get(i)].offer(block.members, block.products.row(i));
          }
          progress.report("Grouping faces", done.incrementAndGet(), blocks.size());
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

  private static List<Integer> batch(List<Integer> all, int from) {
    return all.subList(from, Math.min(all.size(), from + BATCH));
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
