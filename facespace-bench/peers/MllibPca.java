import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.mllib.linalg.Vector;
import org.apache.spark.mllib.linalg.Vectors;
import org.apache.spark.mllib.linalg.distributed.RowMatrix;

/**
 * Times MLlib's PCA of a folder of binary PGM files: MllibPca FOLDER PIXELS COMPONENTS.
 */
public final class MllibPca {
  public static void main(String[] args) throws Exception {
    int pixels = Integer.parseInt(args[1]);
    List<String> files;
    try (Stream<Path> all = Files.walk(Path.of(args[0]))) {
      files = all.map(Path::toString).filter(file -> file.endsWith(".pgm")).toList();
    }
    try (JavaSparkContext spark = new JavaSparkContext()) {
      long start = System.nanoTime();
      JavaRDD<Vector> rows = spark.parallelize(files).map(file -> read(file, pixels)).cache();
      double share =
          new RowMatrix(rows.rdd())
              .computePrincipalComponentsAndExplainedVariance(Integer.parseInt(args[2]))
              ._2()
              .apply(0);
      double seconds = (System.nanoTime() - start) / 1e9;
      String blas = dev.ludovic.netlib.blas.BLAS.getInstance().getClass().getSimpleName();
      System.out.println(
          "{\"seconds\":" + seconds + ",\"firstShare\":" + share + ",\"blas\":\"" + blas + "\"}");
    }
  }

  private static Vector read(String file, int pixels) throws Exception {
    byte[] bytes = Files.readAllBytes(Path.of(file));
    double[] values = new double[pixels];
    for (int j = 0; j < pixels; j++) {
      values[j] = bytes[bytes.length - pixels + j] & 0xff;
    }
    return Vectors.dense(values);
  }
}
