package dev.facespace.internal.threshold;

import dev.facespace.Progress;
import dev.facespace.internal.Parallel;
import dev.facespace.linalg.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds nearly all of the nearest neighbours among many templates, in time that grows about as
 * their number does. It is an inverted file: k-means divides the templates into cells, and each is
 * compared only with those in the cells nearest to it. Templates go by numbers from 0.
 */
public final class TemplateCells {
  /** Hears of a probe and one of its neighbours, by their numbers. */
  @FunctionalInterface
  public interface Sink {
    void accept(int probe, int neighbor, double similarity);
  }

  /** A search is exact up to so many pairs, which take under a second. */
  private static final long MOST_EXACT = 10_000L * 10_000;

  /**
   * The mean number of templates in a cell. With fewer, finding the nearest cells would cost more.
   */
  private static final int CELL_SIZE = 512;

  /**
   * The cells in which a probe is sought. With 64, a million made-up faces gained 0.0004 of F, and
   * took half as long again.
   */
  private static final int SEARCHED = 16;

  /** The centres are fitted to so many templates for each, which costs a small part of a search. */
  private static final int SAMPLES_A_CELL = 24;

  /** Of Lloyd's algorithm. The cells need not be the best. */
  private static final int ROUNDS = 5;

  /** The most rows on either side of a product, whose result then has at most 4 MB. */
  private static final int BATCH = 1024;

  /** Some probes and some members of a cell, which one matrix product compares. */
  private record Block(List<Integer> probes, List<Integer> members) {}

  private final Function<List<Integer>, Matrix> templates;

  /** The function gives the templates that have some numbers. */
  public TemplateCells(Function<List<Integer>, Matrix> templates) {
    this.templates = templates;
  }

  /** Divides many templates into cells. */
  public List<List<Integer>> divide(List<Integer> members) {
    return byNearestCell(members, centres(members));
  }

  /** Finds the {@code k} members that are nearest to each probe, if they are similar enough. */
  public void search(
      List<Integer> probes,
      List<Integer> members,
      int k,
      double least,
      Progress progress,
      Sink sink) {
    List<Block> blocks = new ArrayList<>();
    if ((long) probes.size() * members.size() <= MOST_EXACT) {
      blocks.addAll(blocks(probes, members));
    } else {
      Matrix centres = centres(members);
      List<int[]> near = nearestCells(probes, centres, SEARCHED);
      List<List<Integer>> asking = byCell(probes, near, centres.rows(), SEARCHED);
      List<List<Integer>> within =
          probes.equals(members)
              ? byCell(members, near, centres.rows(), 1)
              : byNearestCell(members, centres);
      for (int cell = 0; cell < centres.rows(); cell++) {
        blocks.addAll(blocks(asking.get(cell), within.get(cell)));
      }
    }
    Nearest[] nearest = new Nearest[Collections.max(probes) + 1];
    probes.forEach(probe -> nearest[probe] = new Nearest(probe, k, (float) least - 1));
    AtomicInteger done = new AtomicInteger();
    Parallel.stream(
        blocks,
        block -> {
          float[] products =
              Impostors.asProbes(templates.apply(block.probes))
                  .timesTransposed(templates.apply(block.members))
                  .values();
          for (int i = 0; i < block.probes.size(); i++) {
            nearest[block.probes.get(i)].offer(block.members, products, i * block.members.size());
          }
          return block;
        },
        block -> progress.report("Grouping faces", done.incrementAndGet(), blocks.size()));
    probes.forEach(probe -> nearest[probe].handTo(sink));
  }

  private static List<Block> blocks(List<Integer> probes, List<Integer> members) {
    return batches(probes).stream()
        .flatMap(some -> batches(members).stream().map(others -> new Block(some, others)))
        .toList();
  }

  private Matrix centres(List<Integer> members) {
    int cells = members.size() / CELL_SIZE;
    List<Integer> sample = evenlySpaced(members, SAMPLES_A_CELL * cells);
    Matrix centres = templates.apply(evenlySpaced(sample, cells));
    for (int round = 0; round < ROUNDS; round++) {
      centres =
          Matrix.of(
              byNearestCell(sample, centres).stream()
                  .filter(own -> !own.isEmpty())
                  .map(own -> Centres.mean(templates.apply(own)))
                  .toArray(float[][]::new));
    }
    return centres;
  }

  private static List<Integer> evenlySpaced(List<Integer> all, int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> all.get((int) ((long) i * all.size() / count)))
        .toList();
  }

  private List<List<Integer>> byNearestCell(List<Integer> numbers, Matrix centres) {
    return byCell(numbers, nearestCells(numbers, centres, 1), centres.rows(), 1);
  }

  /** For each cell, those of the templates that have it among their nearest so many. */
  private static List<List<Integer>> byCell(
      List<Integer> numbers, List<int[]> nearest, int cells, int count) {
    List<List<Integer>> byCell =
        Stream.<List<Integer>>generate(ArrayList::new).limit(cells).toList();
    for (int i = 0; i < numbers.size(); i++) {
      for (int rank = 0; rank < Math.min(count, cells); rank++) {
        byCell.get(nearest.get(i)[rank]).add(numbers.get(i));
      }
    }
    return byCell;
  }

  /** Each template's cells, the nearest first. */
  private List<int[]> nearestCells(List<Integer> numbers, Matrix centres, int count) {
    return Parallel.map(
            batches(numbers),
            batch -> nearestCells(templates.apply(batch), centres, Math.min(count, centres.rows())))
        .stream()
        .flatMap(Arrays::stream)
        .toList();
  }

  /** The nearest centre c of x has the largest x·c - |c|²/2. */
  private static int[][] nearestCells(Matrix rows, Matrix centres, int count) {
    List<Integer> all = IntStream.range(0, centres.rows()).boxed().toList();
    float[] halfSquares = new float[centres.rows()];
    all.forEach(cell -> halfSquares[cell] = (float) centres.squaredLength(cell) / 2);
    float[] products = rows.timesTransposed(centres).values();
    float[] scores = new float[centres.rows()];
    int[][] cells = new int[rows.rows()][];
    for (int i = 0; i < cells.length; i++) {

      for (int cell = 0; cell < scores.length; cell++) {
        scores[cell] = products[i * scores.length + cell] - halfSquares[cell];
      }
      Nearest nearest = new Nearest(-1, count, -Float.MAX_VALUE);
      nearest.offer(all, scores, 0);
      cells[i] = nearest.members;
    }
    return cells;
  }

  private static List<List<Integer>> batches(List<Integer> all) {
    return IntStream.iterate(0, from -> from < all.size(), from -> from + BATCH)
        .mapToObj(from -> all.subList(from, Math.min(all.size(), from + BATCH)))
        .toList();
  }

  /** One probe's largest products so far, in falling order. Of equal ones, the lowest member's. */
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

    /** Takes the products with some members, which start at an offset. */
    synchronized void offer(List<Integer> others, float[] values, int offset) {
      int last = products.length - 1;
      for (int j = 0, count = others.size(); j < count; j++) {
        float product = values[offset + j];
        if (product >= products[last] && others.get(j) != probe) {
          insert(others.get(j), product);
        }
      }
    }

    private void insert(int member, float product) {
      for (int at = products.length - 1;
          at >= 0 && (product > products[at] || (product == products[at] && member < members[at]));
          at--) {
        if (at + 1 < products.length) {
          products[at + 1] = products[at];
          members[at + 1] = members[at];
        }
        products[at] = product;
        members[at] = member;
      }
    }

    void handTo(Sink sink) {
      for (int i = 0; i < members.length && members[i] >= 0; i++) {
        sink.accept(probe, members[i], 1 + products[i]);
      }
    }
  }
}
