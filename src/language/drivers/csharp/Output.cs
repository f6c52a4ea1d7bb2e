namespace adjudge_driver_
{
    using System;
    using System.Collections;
    using System.Globalization;
    using System.IO;
    using System.Runtime.CompilerServices;

    /// <summary>Prints a value as JSON.</summary>
    static class Output
    {
        public static void Show(object value, string leaf, int depth, TextWriter output)
        {
            if (Nodes.HasNodes(leaf) && depth == 0)
            {
                Show(Nodes.LevelOrder(value, leaf), "int", 1, output);
            }
            else if (value == null || leaf == "void")
            {
                output.Write("null");
            }
            else if (value is string || value is char)
            {
                ShowText(value.ToString(), output);
            }
            else if (value is char[] && leaf == "string" && depth == 0)
            {
                ShowText(new string((char[])value), output);
            }
            else if (value is bool)
            {
                output.Write((bool)value ? "true" : "false");
            }
            else if (value is double || value is float)
            {
                double number = Convert.ToDouble(value);
                bool isFinite = !double.IsNaN(number) && !double.IsInfinity(number);
                output.Write(isFinite ? number.ToString("R", CultureInfo.InvariantCulture) : "null");
            }
            else if (value.GetType().IsPrimitive || value is decimal || value.GetType().Name == "BigInteger")
            {
                output.Write(Convert.ToString(value, CultureInfo.InvariantCulture));
            }
            else if (value is Array && ((Array)value).Rank > 1)
            {
                ShowRectangular((Array)value, ((Array)value).GetEnumerator(), 0, leaf, depth, output);
            }
            else if (value is IEnumerable || value is ITuple)
            {
                string separator = "";
                output.Write('[');
                foreach (object item in value as IEnumerable ?? Items((ITuple)value))
                {
                    output.Write(separator);
                    Show(item, leaf, depth - 1, output);
                    separator = ",";
                }
                output.Write(']');
            }
            else
            {
                ShowText(value.ToString(), output);
            }
        }

        static IEnumerable Items(ITuple tuple)
        {
            for (int index = 0; index < tuple.Length; index++)
            {
                yield return tuple[index];
            }
        }

        static void ShowRectangular(Array whole, IEnumerator items, int rank, string leaf, int depth, TextWriter output)
        {
            output.Write('[');
            for (int index = 0; index < whole.GetLength(rank); index++)
            {
                output.Write(index > 0 ? "," : "");
                if (rank + 1 < whole.Rank)
                {
                    ShowRectangular(whole, items, rank + 1, leaf, depth - 1, output);
                }
                else if (items.MoveNext())
                {
                    Show(items.Current, leaf, depth - 1, output);
                }
            }
            output.Write(']');
        }

        static void ShowText(string text, TextWriter output)
        {
            output.Write('"');
            foreach (char unit in text)
            {
                if (unit < ' ' || unit == '"' || unit == '\\')
                {
                    output.Write("\\u" + ((int)unit).ToString("x4"));
                }
                else
                {
                    output.Write(unit);
                }
            }
            output.Write('"');
        }
    }
}
