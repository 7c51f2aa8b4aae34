import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { packageFile } from '../src/support/package-files.js';
import { jdkCommand, jdkRelease } from '../test/support/jvm-resolution.js';
import { fetchList } from '../tools/real-jars.js';
import type { Contender } from './measure.js';

const ROSEAU_JAVA = 21;

/** The commands that the benchmark runs. Whatever has to be compiled for them goes into `scratch`. */
export class Contenders {
  constructor(readonly scratch: string) {}

  cli(args: readonly string[], name: string = 'abi-diff'): Contender {
    return { name, command: [process.execPath, packageFile('bin/abi-diff.cjs'), ...args], exits: [0, 1] };
  }

  jar(args: readonly string[]): Contender {
    return {
      name: 'abi-diff.jar',
      command: ['java', '-jar', packageFile('dist/jvm/abi-diff.jar'), ...args],
      exits: [0, 1],
    };
  }

  library(call: 'compare' | 'scan' | 'history', ...args: unknown[]): Contender {
    const entry = JSON.stringify(pathToFileURL(packageFile('dist/lib/index.js')));
    const script = `import { ${call} } from ${entry}; await ${call}(...${JSON.stringify(args)});`;
    return { name: 'abi-diff as a library', command: [process.execPath, '--input-type=module', '-e', script] };
  }

  bareRead(jars: readonly string[]): Contender {
    const outfile = join(this.scratch, 'bare-read.cjs');
    buildSync({ entryPoints: [packageFile('bench/bare-read.ts')], bundle: true, platform: 'node', outfile });
    return { name: 'bare read', command: [process.execPath, outfile, ...jars] };
  }

  japicmp(old: string, current: string): Contender {
    const classpath = fetchList('bench-japicmp').join(delimiter);
    const args = ['-o', old, '-n', current, '-b', '--ignore-missing-classes'];
    return { name: 'japicmp 0.27.0', command: ['java', '-cp', classpath, 'japicmp.JApiCmp', ...args] };
  }

  /** None unless the JDK in JAVA_HOME, or else the one on PATH, is new enough for it. */
  roseau(old: string, current: string): Contender[] {
    if (jdkRelease() < ROSEAU_JAVA) return [];
    return [this.driver('Roseau 0.4.0', 'bench-roseau', 'RunRoseau', [old, current], jdkCommand)];
  }

  jdeps(downstream: readonly string[], library: string): Contender {
    const args = ['-v', '--multi-release', 'base', '--ignore-missing-deps', '-cp', library];
    return { name: 'jdeps -v', command: ['jdeps', ...args, ...downstream] };
  }

  /** The jars go on the class path, as jdeps refuses modular jars whose requirements are absent. */
  jdepsOnAll(jars: readonly string[]): Contender {
    const args = ['-v', '--multi-release', 'base', '--recursive', '-include', '.*', '-cp', jars.join(delimiter)];
    return { name: 'jdeps -v', command: ['jdeps', ...args] };
  }

  /** The same command, as exec-maven-plugin runs it. */
  throughMaven({ name, command }: Contender): Contender {
    const pom = join(mkdtempSync(join(this.scratch, 'maven-')), 'pom.xml');
    const args = command.slice(1).map((argument) => `<argument>${argument}</argument>`);
    writeFileSync(
      pom,
      `<project><modelVersion>4.0.0</modelVersion><groupId>b</groupId><artifactId>b</artifactId><version>1</version>
      <build><plugins><plugin><groupId>org.codehaus.mojo</groupId><artifactId>exec-maven-plugin</artifactId><version>3.6.4</version>
      <configuration><executable>${command[0]}</executable><arguments>${args.join('')}</arguments></configuration>
      </plugin></plugins></build></project>`,
    );
    return { name, command: ['mvn', '-B', '-q', '-f', pom, 'exec:exec'] };
  }

  /** A peer that is run through a main class in bench/peers. */
  driver(
    name: string,
    list: string,
    main: string,
    args: readonly string[],
    tool: (name: string) => string = (it) => it,
  ): Contender {
    const classpath = [this.scratch, ...fetchList(list)].join(delimiter);
    if (!existsSync(join(this.scratch, `${main}.class`))) {
      execFileSync(
        tool('javac'),
        ['-proc:none', '-cp', classpath, '-d', this.scratch, packageFile(`bench/peers/${main}.java`)],
        { stdio: 'pipe' },
      );
    }
    return { name, command: [tool('java'), '-cp', classpath, main, ...args] };
  }
}
