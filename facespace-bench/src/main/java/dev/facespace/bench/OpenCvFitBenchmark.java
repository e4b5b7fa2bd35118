package dev.facespace.bench;

/** The fits to Yale B beside OpenCV's, which take several minutes. */
final class OpenCvFitBenchmark implements Benchmark {
  @Override
  public void run(Bench bench) throws Exception {
    FitBenchmark.compare(bench, PixelTable.yaleB(bench), "opencv", "OpenCV");
  }
}
