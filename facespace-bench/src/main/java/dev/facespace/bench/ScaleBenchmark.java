package dev.facespace.bench;

import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.NewFace;
import dev.facespace.image.Size;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.synthetic.SyntheticHeads;
import dev.facespace.linalg.Sample;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Specimen;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Training beyond memory, and a gallery of a million faces on a fixed model. */
final class ScaleBenchmark implements Benchmark {
  private static final int SHOTS = 50;
  private static final int COMPONENTS = 128;
  private static final int BATCH = 20_000;

  @Override
  public void run(Bench bench) throws Exception {
    Path quarter = Photos.heads(bench.scratch().resolve("quarter"), 0, 1000, SHOTS);
    Path rest = Photos.heads(bench.scratch().resolve("rest"), 1000, 3000, SHOTS);
    Model whole = train(bench, "50,000 faces, in memory", "8g", quarter);
    Model streamed = train(bench, "50,000 faces, 512 MB heap", "512m", quarter);
    double[] exact = whole.eigenvalues();
    double[] found = streamed.eigenvalues();
    double worst =
        IntStream.range(0, COMPONENTS)
            .mapToDouble(i -> Math.abs(found[i] / exact[i] - 1))
            .max()
            .orElseThrow();
    Bench.report("Largest difference between those two fits' eigenvalues", 100 * worst, "%");
    Model model = train(bench, "200,000 faces, 512 MB heap", "512m", quarter, rest);
    gallery(bench, model, 3000);
    gallery(bench, model, 1_000_000);
  }

  private static Model train(Bench bench, String job, String heap, Path... sources)
      throws Exception {
    Path model = bench.scratch().resolve("model");
    List<Object> words = new ArrayList<>(List.of("train", "--aligned", "--recipe", "eigenfaces"));
    words.addAll(List.of("--components", COMPONENTS, "--output", model));
    words.addAll(List.of(sources));
    ProcessBuilder command =
        bench.facespace(words.toArray()).redirectOutput(ProcessBuilder.Redirect.DISCARD);
    command.environment().put("JAVA_OPTS", "-Xmx" + heap);
    long start = System.nanoTime();
    Process process = command.start();
    double peak = 0;
    while (!process.waitFor(50, TimeUnit.MILLISECONDS)) {
      try {
        peak = Bench.megabytes(process.toHandle(), "VmHWM");
      } catch (IOException ended) {
        process.waitFor();
      }
    }
    if (process.exitValue() != 0) {
      throw new IOException("Training on " + job + " failed.");
    }
    Bench.report("`train` on 64×64, " + job, (System.nanoTime() - start) / 1e9, "s");
    Bench.report("The same, peak process memory", peak, "MB");
    return Model.load(model);
  }

  /** A gallery holds each face once, so this one carries its number in a corner. */
  private static Specimen marked(Specimen face, int number) {
    byte[] pixels = face.crop().pixels();
    ByteBuffer.wrap(pixels).putInt(number);
    Appearance plain = face.appearance();
    Appearance marked = new Appearance(Sample.ofUnsigned(pixels), plain.thumbnail(), plain.size());
    return new Specimen(face.face(), face.crop(), marked);
  }

  /** The faces are a thousand heads, each with a thousand marks, which costs the same to store. */
  private static void gallery(Bench bench, Model model, int size) throws Exception {
    SyntheticHeads heads = SyntheticHeads.of(4).withSize(new Size(64, 64));
    List<Specimen> faces =
        Parallel.map(
            IntStream.range(0, 1000).boxed().toList(),
            person -> model.recipe().specimens(heads.picture(person, 0)).get(0));
    Path file = bench.scratch().resolve(size + ".faces");
    AtomicInteger shots = new AtomicInteger();
    try (Gallery gallery = Gallery.open(file, model)) {
      for (int done = 0; done < size; done += BATCH) {
        gallery.enroll(
            IntStream.range(done, Math.min(size, done + BATCH))
                .mapToObj(i -> new NewFace("n" + i / 5, marked(faces.get(i % faces.size()), i), ""))
                .toList());
      }
      Bench.report(
          "Enrol one face beside %s, on a fixed model".formatted(size),
          Bench.seconds(15, () -> gallery.enroll("x", heads.picture(0, shots.incrementAndGet()))),
          "s");
    }
    Path probe = bench.scratch().resolve("probe.png");
    heads.picture(5, 1).write(probe);
    Bench.Work identify = () -> Bench.output(bench.facespace("identify", file, probe));
    String job = "`identify` one picture among %s faces, whole process".formatted(size);
    Bench.report(job + ", first after a change", Bench.seconds(1, identify), "s");
    Bench.report(job, Bench.seconds(5, identify), "s");
  }
}
