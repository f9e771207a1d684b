package dev.kcp.plugins.transcriptindex.store;

/** Where a block stands in its conversation. Parts count from 1, and blocks from 0. */
record Position(int part, int block) implements Comparable<Position> {
    static final Position START = new Position(1, 0);

    Position next() {
        return new Position(part, block + 1);
    }

    @Override
    public int compareTo(Position other) {
        return part == other.part ? Integer.compare(block, other.block) : Integer.compare(part, other.part);
    }
}
