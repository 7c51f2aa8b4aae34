import io.github.alien.roseau.Library;
import io.github.alien.roseau.Roseau;
import java.nio.file.Path;

/** Roseau's analysis alone, with no report. */
public class RunRoseau {
  public static void main(String[] args) {
    var report = Roseau.diff(Library.of(Path.of(args[0])), Library.of(Path.of(args[1])));
    System.out.println(report.getBreakingChanges().size());
  }
}
