namespace adjudge_driver_
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Globalization;
    using System.IO;
    using System.Text;

    /// <summary>Reads values from stdin, as the types that the student's parameters have.</summary>
    sealed class Input
    {
        readonly Stream stdin = Console.OpenStandardInput();
        readonly byte[] buffer = new byte[1 << 16];
        int at;
        int end;

        public static Type UsualType(string leaf)
        {
            switch (leaf)
            {
                case "long": return typeof(long);
                case "float": return typeof(double);
                case "bool": return typeof(bool);
                case "string": return typeof(string);
                default: return typeof(int);
            }
        }

        /// <summary>The type at the bottom of as many arrays as the shape has, or null if it has too few.</summary>
        public static Type LeafOf(Type type, Shape shape)
        {
            for (int depth = shape.Depth; depth != 0 && type != null;)
            {
                depth -= type.IsArray ? type.GetArrayRank() : 1;
                type = depth < 0 ? null : ItemOf(type);
            }
            return type == null ? null : Nullable.GetUnderlyingType(type) ?? type;
        }

        public static bool Fits(Type outermost, Shape shape)
        {
            Type type = LeafOf(outermost, shape);
            if (type == null || Nodes.HasNodes(shape.Leaf))
            {
                return type != null && Nodes.Of(type, shape.Leaf) != null;
            }
            bool isFloat = type == typeof(double) || type == typeof(float) || type == typeof(decimal);
            switch (shape.Leaf)
            {
                case "string": return type == typeof(string) || type == typeof(char) || type == typeof(char[]) || type == typeof(object);
                case "bool": return type == typeof(bool) || type == typeof(object);
                case "float": return isFloat || type == typeof(object);
                default: return isFloat || type.IsPrimitive && type != typeof(bool) && type != typeof(char) || type == typeof(object);
            }
        }

        static Type ItemOf(Type type)
        {
            bool isCollection = type.IsGenericType && typeof(IEnumerable).IsAssignableFrom(type);
            return isCollection ? type.GetGenericArguments()[0] : type.IsArray ? type.GetElementType() : null;
        }

        public object Read(Type type, Shape shape)
        {
            return Read(type, shape.Leaf, shape.Depth, shape.IsSquare, -1);
        }

        /// <summary>The side is the length of a square's rows, or negative where each array states its own.</summary>
        object Read(Type type, string leaf, int depth, bool isSquare, int side)
        {
            if (depth == 0)
            {
                return ReadLeaf(Nullable.GetUnderlyingType(type) ?? type, leaf);
            }
            Type item = ItemOf(type);
            if (type.IsArray && type.GetArrayRank() > 1)
            {
                Type jagged = item;
                for (int rank = 0; rank < type.GetArrayRank(); rank++)
                {
                    jagged = jagged.MakeArrayType();
                }
                return Rectangular((Array)Read(jagged, leaf, depth, isSquare, side), type);
            }
            int length = side < 0 ? (int)ReadInteger() : side;
            Array items = Array.CreateInstance(item, length);
            int[] numbers = item == typeof(int) ? (int[])items : null;
            for (int index = 0; index < length; index++)
            {
                if (numbers != null)
                {
                    numbers[index] = (int)ReadInteger();
                }
                else
                {
                    items.SetValue(Read(item, leaf, depth - 1, false, isSquare ? length : -1), index);
                }
            }
            // An array is an IList too, but one that cannot grow.
            Type made = type.IsInterface ? typeof(List<>).MakeGenericType(item) : type;
            return type.IsArray ? items : Activator.CreateInstance(made, new object[] { items });
        }

        /// <summary>An array such as <c>int[,]</c> with the items of a jagged one.</summary>
        static Array Rectangular(Array jagged, Type type)
        {
            var lengths = new int[type.GetArrayRank()];
            Array first = jagged;
            for (int rank = 0; rank < lengths.Length && first != null; rank++)
            {
                lengths[rank] = first.Length;
                first = first.Length > 0 ? first.GetValue(0) as Array : null;
            }
            Array whole = Array.CreateInstance(type.GetElementType(), lengths);
            Fill(whole, jagged, new int[lengths.Length], 0);
            return whole;
        }

        static void Fill(Array whole, Array part, int[] place, int rank)
        {
            if (part.Length != whole.GetLength(rank))
            {
                throw new MissingMethodException("rows of different lengths do not fit in a " + whole.GetType());
            }
            for (place[rank] = 0; place[rank] < part.Length; place[rank]++)
            {
                if (rank + 1 < whole.Rank)
                {
                    Fill(whole, (Array)part.GetValue(place[rank]), place, rank + 1);
                }
                else
                {
                    whole.SetValue(part.GetValue(place[rank]), place);
                }
            }
        }

        object ReadLeaf(Type declared, string leaf)
        {
            Type type = declared == typeof(object) ? UsualType(leaf) : declared;
            switch (leaf)
            {
                case "list":
                case "tree":
                    return Nodes.Of(type, leaf).Read(this);
                case "bool":
                    return ReadWord() == "true";
                case "float":
                    return Convert.ChangeType(double.Parse(ReadWord(), CultureInfo.InvariantCulture), type);
                case "string":
                    var bytes = new byte[ReadInteger()];
                    for (int index = 0; index < bytes.Length; index++)
                    {
                        bytes[index] = (byte)Next();
                    }
                    string text = Encoding.UTF8.GetString(bytes);
                    return type == typeof(string) ? text : type == typeof(char) ? (object)text[0] : text.ToCharArray();
                default:
                    return Narrowed(ReadInteger(), type);
            }
        }

        /// <summary>A number that is too large for its type wraps around, as in a cast.</summary>
        public static object Narrowed(long number, Type type)
        {
            switch (Type.GetTypeCode(type))
            {
                case TypeCode.Int64: return number;
                case TypeCode.UInt64: return unchecked((ulong)number);
                case TypeCode.UInt32: return unchecked((uint)number);
                case TypeCode.Int16: return unchecked((short)number);
                case TypeCode.UInt16: return unchecked((ushort)number);
                case TypeCode.Byte: return unchecked((byte)number);
                case TypeCode.SByte: return unchecked((sbyte)number);
                case TypeCode.Double: return (double)number;
                case TypeCode.Single: return (float)number;
                case TypeCode.Decimal: return (decimal)number;
                default: return unchecked((int)number);
            }
        }

        /// <summary>Also passes the one byte after the number.</summary>
        public long ReadInteger()
        {
            int next = SkipSpace();
            bool isNegative = next == '-';
            long size = 0;
            for (next = isNegative ? Next() : next; next > ' '; next = Next())
            {
                size = unchecked(size * 10 + next - '0');
            }
            return isNegative ? unchecked(-size) : size;
        }

        public string ReadWord()
        {
            var word = new StringBuilder();
            for (int next = SkipSpace(); next > ' '; next = Next())
            {
                word.Append((char)next);
            }
            return word.ToString();
        }

        /// <summary>Gives the first byte after it.</summary>
        int SkipSpace()
        {
            int next = Next();
            while (next >= 0 && next <= ' ')
            {
                next = Next();
            }
            if (next < 0)
            {
                throw new EndOfStreamException("the arguments cannot be read: something else has read stdin");
            }
            return next;
        }

        int Next()
        {
            if (at == end)
            {
                at = 0;
                end = stdin.Read(buffer, 0, buffer.Length);
            }
            return at < end ? buffer[at++] : -1;
        }
    }
}
