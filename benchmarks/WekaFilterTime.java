import java.util.*;
import weka.core.*;
import weka.core.converters.ConverterUtils.*;
import weka.filters.Filter;

/**
 * Prints a line of seconds for each job, start-up and loading left out: the best of up to five runs in one JVM (fewer
 * once 3 s are spent). Usage: WekaFilterTime FILE JOB..., where a job is a filter with its options, or a file to write.
 */
public class WekaFilterTime {
  static void run(Instances data, String job) throws Exception {
    if (!job.startsWith("weka.filters.")) {
      DataSink.write(job, data);
      return;
    }
    String[] words = Utils.splitOptions(job);
    Filter filter = (Filter) Utils.forName(Filter.class, words[0], Arrays.copyOfRange(words, 1, words.length));
    filter.setInputFormat(data);
    Filter.useFilter(data, filter);
  }

  public static void main(String[] args) throws Exception {
    Instances data = new DataSource(args[0]).getDataSet();
    data.setClassIndex(data.numAttributes() - 1);
    for (String job : Arrays.copyOfRange(args, 1, args.length)) {
      double best = Double.MAX_VALUE, spent = 0;
      for (int run = 0; run < 5 && spent < 3; run++) {
        long start = System.nanoTime();
        run(data, job);
        double seconds = (System.nanoTime() - start) / 1e9;
        best = Math.min(best, seconds);
        spent += seconds;
      }
      System.out.println(best);
    }
  }
}
