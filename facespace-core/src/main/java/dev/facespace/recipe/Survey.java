package dev.facespace.recipe;

import dev.facespace.FacespaceException;
import dev.facespace.Parallel;
import dev.facespace.image.Image;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Identifies the faces in many files, on all cores and in flat memory. */
public final class Survey {
  /** Files that one worker takes at a time, so that their faces share matrix products. */
  private static final int MOST_FILES = 32;

  /**
   * What one file showed.
   *
   * @param faces none if it shows no face, or could not be read
   * @param error why it could not be read
   */
  public record Result(Path file, List<Identification> faces, Optional<String> error) {}

  private Survey() {}

  /** Hands over a result for each file, in order, on the calling thread. */
  public static void identify(Model model, List<Path> files, Query query, Consumer<Result> sink) {
    identify(model, files, query, Function.identity(), sink);
  }

  /** The same, with more work on each result, which {@code finish} does on the workers. */
  public static <T> void identify(
      Model model, List<Path> files, Query query, Function<Result, T> finish, Consumer<T> sink) {
    int size = Math.max(1, Math.min(MOST_FILES, files.size() / (4 * Parallel.THREADS)));
    List<List<Path>> batches =
        IntStream.iterate(0, from -> from < files.size(), from -> from + size)
            .mapToObj(from -> files.subList(from, Math.min(from + size, files.size())))
            .toList();
    Parallel.stream(
        batches,
        batch -> identify(model, batch, query).stream().map(finish).toList(),
        all -> all.forEach(sink));
  }

  private static List<Result> identify(Model model, List<Path> files, Query query) {
    List<Specimen> specimens = new ArrayList<>();
    int[] ends = new int[files.size()];
    Map<Integer, String> errors = new HashMap<>();
    for (int i = 0; i < ends.length; i++) {
      try {
        specimens.addAll(model.recipe().specimens(Image.read(files.get(i))));
      } catch (FacespaceException e) {
        errors.put(i, e.getMessage());
      }
      ends[i] = specimens.size();
    }
    List<Identification> answers = model.identify(specimens, query);
    List<Result> results = new ArrayList<>();
    for (int i = 0; i < ends.length; i++) {
      List<Identification> own = answers.subList(i == 0 ? 0 : ends[i - 1], ends[i]);
      results.add(new Result(files.get(i), List.copyOf(own), Optional.ofNullable(errors.get(i))));
    }
    return results;
  }
}
