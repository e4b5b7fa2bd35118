package dev.facespace.spark;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.facespace.FacespaceException;
import dev.facespace.data.Pictures;
import dev.facespace.gallery.Gallery;
import dev.facespace.internal.cli.ExitStatus;
import dev.facespace.internal.cli.RateOption;
import dev.facespace.internal.model.ModelFile;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Query;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Identifies the faces in folders of pictures. */
@Command(name = "identify", description = "Writes a line of JSON for each face in the pictures.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class IdentifyCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "GALLERY|MODEL")
  private Path known;

  @Parameters(index = "1..*", arity = "1..*", paramLabel = "PICTURE")
  private List<Path> pictures;

  @Option(names = "--output", required = true, paramLabel = "FOLDER", description = "A new folder.")
  private Path output;

  @Option(names = "--top", paramLabel = "N")
  private int top = Query.DEFAULT.top();

  @Mixin private RateOption rate;

  @Override
  public Integer call() {
    if (Files.exists(output)) {
      throw new FacespaceException(output + " exists already. Name a new folder for the results.");
    }
    SparkIdentifier identifier = new SparkIdentifier(model(), rate.query().withTop(top));
    List<String> files =
        pictures.stream()
            .flatMap(given -> Pictures.find(given).stream())
            .map(file -> file.toAbsolutePath().toString())
            .toList();
    if (files.isEmpty()) {
      throw new FacespaceException("There are no pictures in " + pictures + ". Check the paths.");
    }
    return Main.onCluster("identify", spark -> identify(spark, identifier, files));
  }

  private Model model() {
    if (ModelFile.isModel(known)) {
      return Model.load(known);
    }
    try (Gallery gallery = Gallery.openExisting(known)) {
      return gallery.model();
    }
  }

  private int identify(JavaSparkContext spark, SparkIdentifier identifier, List<String> files) {
    JavaRDD<ObjectNode> lines =
        identifier
            .identify(spark.parallelize(files, Main.tasks(spark, files.size())))
            .persist(StorageLevel.DISK_ONLY());
    lines.map(ObjectNode::toString).saveAsTextFile("file://" + output.toAbsolutePath());
    List<String> errors =
        lines
            .filter(line -> line.has("message"))
            .map(line -> line.get("message").asText())
            .collect();
    errors.forEach(spec.commandLine().getErr()::println);
    spec.commandLine()
        .getOut()
        .format(
            "Wrote the answers for %d pictures to %s. Pictures that could not be read: %d.%n",
            files.size(), output, errors.size());
    return ExitStatus.of(!errors.isEmpty(), errors.size() == files.size());
  }
}
