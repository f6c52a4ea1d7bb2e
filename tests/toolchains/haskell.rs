//! Haskell.

use crate::*;

#[test]
#[ignore = ".ci/languages installs GHC and runs this"]
fn haskell() {
    need!("ghc");
    let right = "main :: IO ()\nmain = readLn >>= \\n -> print (n * 2 :: Int)\n";
    let down = "down :: Int -> Int\ndown 0 = 0\ndown n = down (n - 1) `mod` 1000000007 + 1\n";
    let deep = format!("{down}main = print (down 1000000 - 999958)\n");
    let too_deep = format!("{down}main = print (down 100000000)\n");
    let mut students = Basics {
        file: "Main.hs",
        right,
        wrong: "main = print 41\n",
        broken: "main = print (42\n",
        crash: ("main :: IO ()\nmain = error \"no\"\n", "Main.hs:2"),
        large: "import qualified Data.ByteString as B\nmain = readLn >>= \\n -> print (B.count 1 (B.replicate (n * 30000000) 1))\n",
        deep: &deep,
        too_deep: (&too_deep, "MLE"),
    }
    .students();
    let calls = "module Main where\nimport Lab.Maths\nmain = readLn >>= print . twice\n";
    let helper = "module Lab.Maths where\nimport qualified Data.Map as M\ntwice :: Int -> Int\ntwice n = sum (M.fromList [(1, n), (2, n)])\n";
    let named = format!("module Lab1 where\n{right}");
    students.extend([
        student("modules", "AC", &[("Solve.hs", calls), ("Lab/Maths.hs", helper)]),
        student("named", "AC", &[("-my lab.hs", &named)]),
    ]);
    check("haskell", &[], &students);
}
