package dev.facespace.bench;

/** One group of measurements. Each group runs in a process of its own. */
interface Benchmark {
  void run(Bench bench) throws Exception;
}
