/**
 * Remembers a test whose answers may depend on each other in a cycle. Each is the least that fits, whichever is asked
 * first: a question that is under way counts as "no", and a "no" that rests on that is kept only if it proves right.
 * The test must never turn from "yes" to "no" because another answer turned to "yes".
 */
export class CyclicTest<K> {
  private readonly known = new Map<K, boolean>();
  /** Under way, or answered "no" in this round. */
  private readonly doubtful = new Set<K>();
  private hasGuessed = false;
  private hasGrown = false;

  constructor(private readonly test: (key: K) => boolean) {}

  holds(key: K): boolean {
    const known = this.known.get(key);
    if (known !== undefined) return known;
    if (this.doubtful.size > 0) return this.ask(key);
    try {
      do {
        this.doubtful.clear();
        this.hasGuessed = this.hasGrown = false;
        if (this.ask(key)) return true;
      } while (this.hasGuessed && this.hasGrown);
      for (const other of this.doubtful) if (!this.known.has(other)) this.known.set(other, false);
      return false;
    } finally {
      this.doubtful.clear();
    }
  }

  private ask(key: K): boolean {
    if (this.doubtful.has(key)) {
      this.hasGuessed = true;
      return false;
    }
    this.doubtful.add(key);
    if (!this.test(key)) return false;
    this.known.set(key, true);
    return (this.hasGrown = true);
  }
}
